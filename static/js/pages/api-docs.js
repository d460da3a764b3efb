// The API's reference: Swagger UI, in the system's theme and with this site's CSRF token.

import { byId } from "../dom.js";
import { csrfToken } from "../net/api.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  ...JSON.parse(byId("swagger-settings").textContent ?? ""),
  domNode: byId("swagger-ui"),
  /** @param {{ headers: Record<string, string> }} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
