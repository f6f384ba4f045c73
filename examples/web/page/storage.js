// Keeping each game that comes on the screen. A tab writes over a game only if that is still as the
// tab last saw it. Otherwise another tab has played on, and this tab's line becomes a second game.

import { heading } from "./catalog.js";
import { reason } from "./dom.js";
import { attempt, engine, onScreen, screen, tell } from "./session.js";
import * as shelf from "./shelf.js";

/**
 * @typedef {object} Current
 * @property {string} id
 * @property {string | undefined} stamp the one that this tab last saw in storage
 * @property {string} text the game when it was last opened or written here
 * @property {number} serial the screen's at that time
 * @property {number} revision the same
 */

/** @type {Current} */
let current = note(shelf.newId(), undefined);

let isRestoring = false;
let hasFailed = false;

/**
 * @param {string} id
 * @param {string | undefined} stamp
 * @returns {Current}
 */
function note(id, stamp, text = engine.stored(performance.now())) {
  return { id, stamp, text, serial: screen.serial, revision: screen.revision };
}

/**
 * Whether the screen has this game, and no other tab has played on in it.
 * @param {string} id
 */
export function isOnBoard(id) {
  return id === current.id && shelf.get(id)?.stamp === current.stamp;
}

/**
 * Notes that another game is on the screen. One that nobody has played is not kept.
 * @param {string} id
 */
function turnTo(id) {
  if (id !== current.id && shelf.get(current.id)?.is_untouched) shelf.remove(current.id);
  current = note(id, shelf.get(id)?.stamp);
  shelf.setTabGame(id);
}

function write() {
  if (isRestoring) return;
  if (screen.serial !== current.serial) turnTo(shelf.newId());
  const text = engine.stored(performance.now());
  const kept = shelf.get(current.id);
  // Another tab may have cleared away an untouched game that both were showing.
  const isNew = !current.stamp || (kept === null && screen.is_untouched);
  const isPlayed = screen.revision !== current.revision;
  if (!isNew && text === current.text) return;
  if (kept !== null && kept.stamp !== current.stamp) {
    if (!isPlayed) return;
    turnTo(shelf.newId());
    tell("This game went on in another tab. Both lines are in My games.", { isError: false });
  }
  const stamp = (!isPlayed && current.stamp) || shelf.newId();
  current = note(current.id, stamp, text);
  shelf.setTabGame(current.id);
  const { title, variant } = heading();
  try {
    shelf.put(current.id, {
      text,
      stamp,
      title: variant ? `${title}, ${variant}` : title,
      summary: screen.summary,
      time: Date.now(),
      is_untouched: screen.is_untouched,
    });
    hasFailed = false;
  } catch (error) {
    const advice = "Download it from Share, or delete others from My games.";
    if (!hasFailed) tell(`The browser cannot keep this game: ${reason(error)}. ${advice}`);
    hasFailed = true;
  }
}

/**
 * Returns the refusal, if there is one.
 * @param {string} text
 * @param {boolean} waits whether the clocks wait for the next move
 * @param {() => string | undefined} findId
 */
function restore(text, waits, findId) {
  isRestoring = true;
  const refusal = attempt({ restore: text });
  if (refusal === null && waits) attempt("pause");
  isRestoring = false;
  if (refusal !== null) return refusal;
  tell("");
  turnTo(findId() ?? shelf.newId());
  write();
  return null;
}

/**
 * Opens the text of a link beside the other games, unless the same game is among them.
 * @param {string} text
 */
export function openText(text) {
  write();
  return restore(text, true, () => {
    const rewritten = engine.stored(performance.now());
    return shelf.all().find((kept) => kept.text === text || kept.text === rewritten)?.id;
  });
}

/** @param {string} id */
export function openKept(id, { waits = true } = {}) {
  if (id !== current.id && current.stamp) write();
  const text = shelf.get(id)?.text;
  const refusal = text === undefined ? "it has been deleted" : restore(text, waits, () => id);
  if (refusal !== null) tell(`The stored game cannot be opened: ${refusal}`);
}

/** Opens this tab's game or else the latest, and from then on stores each change. */
export function startStoring() {
  shelf.adoptOldGames();
  const games = shelf.all();
  const own = games.find((kept) => kept.id === shelf.tabGame());
  const latest = own ?? games[0];
  if (latest) openKept(latest.id, { waits: !own });
  onScreen(write);
  // The clocks have run since the last change.
  window.addEventListener("pagehide", write);
}
