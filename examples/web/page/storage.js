// Keeping each game that comes on the screen. A tab writes over a game only if that is still as the
// tab last saw it. Otherwise another tab has played on, and this tab's line becomes a second game.

import { heading } from "./catalog.js";
import { reason } from "./dom.js";
import { attempt, engine, onScreen, screen, tell } from "./session.js";
import * as shelf from "./shelf.js";

/**
 * The game on the screen, with the text that this tab last saw in storage and its revision.
 * @type {{ id: string, serial: number, text: string | null, revision: number }}
 */
let current = { id: shelf.newId(), serial: screen.serial, text: null, revision: screen.revision };

/** The text of a stored game just after it was opened here. */
let unchanged = "";

let isRestoring = false;
let hasFailed = false;

/**
 * Whether the screen has this game, and no other tab has played on in it.
 * @param {string} id
 */
export function isOnBoard(id) {
  return id === current.id && shelf.get(id)?.text === current.text;
}

/**
 * Notes that another game is on the screen. One that nobody has played is not kept.
 * @param {string} id
 * @param {string | null} text
 */
function turnTo(id, text) {
  if (id !== current.id && shelf.get(current.id)?.is_untouched) shelf.remove(current.id);
  current = { id, serial: screen.serial, text, revision: screen.revision };
  shelf.setTabGame(id);
}

function write() {
  if (isRestoring) return;
  if (screen.serial !== current.serial) turnTo(shelf.newId(), null);
  const text = engine.stored(performance.now());
  const kept = shelf.get(current.id);
  const isPlayed = screen.revision !== current.revision;
  // Another tab may have cleared away an untouched game that both were showing.
  const isNew = current.text === null || (kept ? kept.summary === "" : screen.is_untouched);
  if (!isNew && (text === current.text || text === unchanged)) return;
  if (kept !== null && kept.text !== current.text && kept.text !== text) {
    if (!isPlayed) return;
    turnTo(shelf.newId(), null);
    if (!kept.is_untouched) {
      tell("This game went on in another tab. Both lines are in My games.", { isError: false });
    }
  }
  unchanged = "";
  current = { ...current, text, revision: screen.revision };
  shelf.setTabGame(current.id);
  const { title, variant } = heading();
  try {
    shelf.put(current.id, {
      text,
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
  const id = findId() ?? shelf.newId();
  turnTo(id, shelf.get(id)?.text ?? null);
  return null;
}

/**
 * Opens the text of a link beside the other games, unless the same game is among them.
 * @param {string} text
 */
export function openText(text) {
  write();
  const refusal = restore(text, true, () => {
    const rewritten = engine.stored(performance.now());
    return shelf.all().find((kept) => kept.text === text || kept.text === rewritten)?.id;
  });
  if (refusal === null) write();
  return refusal;
}

/** @param {string} id */
export function openKept(id, { waits = true } = {}) {
  const text = shelf.get(id)?.text;
  const refusal = text === undefined ? "it has been deleted" : restore(text, waits, () => id);
  if (refusal !== null) {
    tell(`The stored game cannot be opened: ${refusal}`);
    return;
  }
  // Opening a game changes nothing in it, so a tab that is playing it must not see a change.
  if (shelf.get(id)?.summary === "") write();
  else unchanged = engine.stored(performance.now());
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
