// An ESLint rule that refuses what a browser in .browserslistrc lacks, by MDN's tables.
//
// eslint-plugin-compat misses `AbortSignal.timeout` and most methods, and refuses a guarded use.

import { createRequire } from "node:module";

import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const INTERFACES = { ...api, ...javascript.builtins };
const GLOBALS = { ...INTERFACES, ...api.Window };
const INSTANCES = { document: "Document", navigator: "Navigator", window: "Window" };

// Each browser's versions come newest first, so its oldest is the one that stays.
const OLDEST = new Map(
  browserslist().map((each) => each.replace("ios_saf", "safari_ios").split(" ")),
);

/** The oldest browsers that lack a feature. */
function lacking(feature) {
  const lacks = ([browser, version]) =>
    ![feature.__compat.support[browser]].flat().some((entry) => hasArrived(entry, version));
  return feature?.__compat ? [...OLDEST].filter(lacks).map((each) => each.join(" ")) : [];
}

function hasArrived({ version_added, flags, prefix, alternative_name }, version) {
  const since = parseFloat(String(version_added).replace("≤", ""));
  return since <= parseFloat(version) && !flags && !prefix && !alternative_name;
}

/** An object's type is seldom known, so a member is too new only if it is on every type that has it. */
function lackingMember(object, name) {
  const own = INTERFACES[INSTANCES[object] ?? object];
  const exact = own?.[`${name}_static`] ?? own?.[name];
  if (exact) return lacking(exact);
  const verdicts = Object.values(INTERFACES)
    .filter((each) => Object.hasOwn(each, name) && !lacking(each).length)
    .map((each) => lacking(each[name]));
  return verdicts.every((browsers) => browsers.length) ? (verdicts[0] ?? []) : [];
}

const FEATURE_TESTS = [
  "MemberExpression[optional=true] > .object",
  "CallExpression[optional=true] > .callee",
  ":matches(IfStatement, ConditionalExpression) > .test",
  "UnaryExpression[operator=/^(!|typeof)$/] > .argument",
  ":matches(LogicalExpression, BinaryExpression[operator='in']) > .left",
];

export default {
  create(context) {
    const [uses, tested] = [[], new Set()];
    const onTest = (node) => tested.add(node.property?.name ?? node.name ?? node.value);
    return {
      ...Object.fromEntries(FEATURE_TESTS.map((selector) => [selector, onTest])),
      "MemberExpression[computed=false] > Identifier.property"(node) {
        const { object } = node.parent;
        const isCall = node.parent.parent.callee === node.parent;
        // A plain word that is only read, such as `status`, is as likely to be the game's own.
        if (isCall || /[A-Z]/.test(node.name) || GLOBALS[object.name ?? ""]) {
          uses.push([node, lackingMember(object.name, node.name)]);
        }
      },
      "Program:exit"() {
        const { variables } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier } of variables.flatMap(({ references }) => references)) {
          uses.push([identifier, lacking(GLOBALS[identifier.name])]);
        }
        for (const [node, browsers] of uses) {
          if (!browsers.length || tested.has(node.name)) continue;
          const message = `${node.name} is not in ${browsers.join(", ")}. Test for it in this file, or do without.`;
          context.report({ node, message });
        }
      },
    };
  },
};
