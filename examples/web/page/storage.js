// Keeping the game over a reload. Each tab has its own, and a new tab starts with the latest.

import { reason } from "./dom.js";
import { attempt, engine, onScreen, tell } from "./session.js";

const KEY = `board-games ${location.pathname}`;

let written = "";
let hasFailed = false;

/** @param {unknown} error */
function fail(error) {
  if (!hasFailed) tell(`The browser cannot keep the game over a reload: ${reason(error)}`);
  hasFailed = true;
}

function write() {
  const text = engine.stored(performance.now());
  if (text === written) return;
  written = text;
  try {
    sessionStorage.setItem(KEY, text);
    localStorage.setItem(KEY, text);
  } catch (error) {
    fail(error);
  }
}

function read() {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  } catch (error) {
    fail(error);
    return null;
  }
}

/** Opens the stored game, and from then on stores each change. */
export function restore() {
  const text = read();
  const refusal = text === null ? null : attempt({ restore: text });
  if (refusal !== null) tell(`The stored game cannot be opened: ${refusal}`);
  // A game that cannot be opened stays in storage until another is played.
  if (refusal !== null) written = engine.stored(performance.now());
  onScreen(write);
  // The clocks have run since the last change.
  window.addEventListener("pagehide", write);
}
