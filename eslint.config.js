import js from "@eslint/js";
import escompat from "eslint-plugin-escompat";
import globals from "globals";

import noNewerApi from "./scripts/no-newer-api.js";

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Players' names must stay text: build elements with dom.js.",
        })),
      ],
    },
  },
  {
    files: ["static/**/*.js"],
    languageOptions: { globals: globals.browser },
    // Syntax, then APIs, that a browser in .browserslistrc lacks.
    plugins: { escompat, local: { rules: { "no-newer-api": noNewerApi } } },
    rules: {
      ...escompat.configs.recommended.rules,
      "local/no-newer-api": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[object.name='Date'][property.name='now']",
          message: "The device's clock can be set: use performance.now(), or the server's clock.",
        },
      ],
    },
  },
  { files: ["static/js/too-old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
