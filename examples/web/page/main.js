// Loads the page, and says so if that fails.

import { byId, reason } from "./dom.js";

try {
  await import("./start.js");
} catch (error) {
  byId("status", HTMLElement).textContent = `The page cannot start: ${reason(error)}`;
}
