// The games in the browser's storage. Each has a key of its own, so tabs never write the same list.

/** @import { Kept } from "./types.js" */

/** Version 0.1.1 kept its one game under this key. */
const OLD_KEY = `board-games ${location.pathname}`;
const PREFIX = `${OLD_KEY} game `;
const TAB_KEY = `${OLD_KEY} tab`;

/**
 * The games that the browser has refused. They last as long as the page is open.
 * @type {Map<string, Kept>}
 */
const unstored = new Map();

/**
 * A browser may deny a page its storage altogether. That is told when a game is first written.
 * @template T
 * @param {() => T} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function newId() {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

/**
 * A text that says nothing of itself.
 * @param {string} text
 * @param {string} title
 * @returns {Kept}
 */
function unlabelled(text, title) {
  return { text, stamp: "", title, summary: "", time: 0, is_untouched: false };
}

/**
 * @param {string} id
 * @returns {Kept | null}
 */
export function get(id) {
  const pending = unstored.get(id);
  const json = ifAllowed(() => localStorage.getItem(PREFIX + id));
  if (pending || json === null) return pending ?? null;
  const kept = ifAllowed(() => JSON.parse(json));
  const isValid = typeof kept?.text === "string" && Number.isFinite(kept.time);
  return isValid ? kept : unlabelled(json, "A damaged game");
}

/**
 * Throws if the browser refuses it. No other game is ever removed to make room.
 * @param {string} id
 * @param {Kept} kept
 */
export function put(id, kept) {
  unstored.set(id, kept);
  localStorage.setItem(PREFIX + id, JSON.stringify(kept));
  unstored.delete(id);
}

/** @param {string} id */
export function remove(id) {
  unstored.delete(id);
  ifAllowed(() => localStorage.removeItem(PREFIX + id));
}

/** Every game with its id, the latest first. */
export function all() {
  const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
  const stored = keys
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  const games = [...new Set([...stored, ...unstored.keys()])].flatMap((id) => {
    const kept = get(id);
    return kept ? [{ id, ...kept }] : [];
  });
  return games.sort((one, other) => other.time - one.time);
}

/** The id of the game that this tab showed before a reload. */
export function tabGame() {
  return ifAllowed(() => sessionStorage.getItem(TAB_KEY));
}

/** @param {string} id */
export function setTabGame(id) {
  ifAllowed(() => sessionStorage.setItem(TAB_KEY, id));
}

/** Moves the games of version 0.1.1 into the list: the latest of any tab, and this tab's own. */
export function adoptOldGames() {
  for (const isTabs of [false, true]) {
    const storage = ifAllowed(() => (isTabs ? sessionStorage : localStorage));
    const text = storage?.getItem(OLD_KEY);
    if (!storage || !text) continue;
    const id = all().find((kept) => kept.text === text)?.id ?? newId();
    if (isTabs) setTabGame(id);
    // If the new copy is refused, the old one stays.
    ifAllowed(() => {
      put(id, { ...unlabelled(text, "An earlier game"), time: Date.now() });
      storage.removeItem(OLD_KEY);
    });
  }
}
