// Puts the parts of the page together. Each draws itself whenever the screen changes.

import "./board.js";
import "./pointer.js";
import "./keyboard.js";
import "./prompt.js";
import "./players.js";
import "./moves.js";
import "./actions.js";
import "./bots.js";
import "./new-game.js";
import "./open.js";
import "./my-games.js";
import { draw } from "./session.js";
import { followLink } from "./share.js";
import { startStoring } from "./storage.js";

for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}

startStoring();
await followLink();
draw();
