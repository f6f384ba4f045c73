// The engine, and the one way by which the page changes: send a command, then draw the screen.

/** @import { Command, Motion, Screen, Source } from "./types.js" */
import { byId, capitalized, reason } from "./dom.js";
import init, { Engine } from "./engine.js";

const response = await fetch(new URL("engine_bg.wasm", import.meta.url));

/** The workers share it, so it is fetched and compiled once. */
export const wasm = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: wasm });

export const engine = new Engine(crypto.getRandomValues(new Uint8Array(32)), performance.now());

/** @type {Screen} */
export let screen = JSON.parse(engine.screen(performance.now()));

/** @type {Motion} */
const STILL = { slides: [], gone: [], added: [] };

/** @type {((motion: Motion) => void)[]} */
const views = [];

const message = byId("message", HTMLElement);

/**
 * The position in which the message is a refusal. It is out of date once a bot has moved.
 * @type {string | null}
 */
let refusedIn = null;

/** @param {(motion: Motion) => void} view */
export function onScreen(view) {
  views.push(view);
}

/**
 * Shows a line under the board, until the person does something else.
 * @param {string} text
 */
export function tell(text, { isError = true } = {}) {
  refusedIn = null;
  message.textContent = capitalized(text);
  message.classList.toggle("error", isError);
}

export function draw(motion = STILL) {
  screen = JSON.parse(engine.screen(performance.now()));
  if (refusedIn !== null && refusedIn !== screen.position) tell("");
  if (screen.remarks.length > 0) tell(screen.remarks.join("\n"), { isError: false });
  for (const view of views) view(motion);
}

/**
 * Sends a command that no person gave, so the message stays. Returns the refusal, if there is one.
 * @param {Command} command
 * @returns {string | null}
 */
export function attempt(command) {
  let motion = STILL;
  let refusal = null;
  try {
    motion = JSON.parse(engine.send(JSON.stringify(command), performance.now()));
  } catch (error) {
    refusal = reason(error);
  }
  draw(motion);
  return refusal;
}

/**
 * Sends a person's command, and shows a refusal. Returns whether it was carried out.
 * @param {Command} command
 */
export function send(command) {
  tell("");
  const refusal = attempt(command);
  if (refusal === null) return true;
  tell(refusal);
  refusedIn = screen.position;
  return false;
}

/**
 * Opens one game of a file, or throws the reason why not.
 * @param {Source} source
 * @param {string} likelyGame
 * @param {string} variant
 * @param {number} index
 */
export function open(source, likelyGame, variant, index) {
  engine.open(source.name, source.bytes, likelyGame, variant, index, performance.now());
  tell("");
  draw();
}
