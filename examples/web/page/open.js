// Opening a file or a pasted text.

/** @import { Listing, Source } from "./types.js" */
import { games } from "./catalog.js";
import { byId, capitalized, make, onClick, reason } from "./dom.js";
import { listGames, maxBytes } from "./engine.js";
import { open, screen } from "./session.js";

const dialog = byId("open", HTMLDialogElement);
const fileField = byId("open-file", HTMLInputElement);
const textField = byId("open-text", HTMLTextAreaElement);
const gameMenu = byId("open-game", HTMLSelectElement);
const variantMenu = byId("open-variant", HTMLSelectElement);
const list = byId("open-list", HTMLSelectElement);
const error = byId("open-error", HTMLElement);

/**
 * The file whose games are listed.
 * @type {Source | null}
 */
let listed = null;

/**
 * The file that was last chosen and has not been opened, to be read again as another variant.
 * @type {Source | null}
 */
let chosen = null;

/** @param {Source | null} source */
function setListed(source) {
  listed = source;
  byId("open-list-field", HTMLElement).hidden = source === null;
  error.textContent = "";
}

/** @param {unknown} refusal */
function refuse(refusal) {
  error.textContent = capitalized(reason(refusal));
}

/**
 * @param {Source} source
 * @param {number} index
 */
function openGame(source, index) {
  try {
    open(source, gameMenu.value, variantMenu.value, index);
    chosen = null;
    dialog.close();
  } catch (refusal) {
    refuse(refusal);
  }
}

/**
 * Opens the only game, or lists several.
 * @param {Source} source
 */
function read(source) {
  setListed(null);
  /** @type {Listing[]} */
  let listings;
  try {
    listings = JSON.parse(listGames(source.name, source.bytes, gameMenu.value, variantMenu.value));
  } catch (refusal) {
    refuse(refusal);
    return;
  }
  if (listings.length < 2) {
    openGame(source, 0);
    return;
  }
  const options = listings.map(({ text, is_faulty }, index) =>
    make("option", { className: is_faulty ? "error" : "" }, `${index + 1}. ${text}`),
  );
  list.replaceChildren(...options);
  list.selectedIndex = 0;
  setListed(source);
  list.focus();
}

/** @param {File | undefined} file */
async function readFile(file) {
  if (!file) return;
  try {
    // One byte past the limit is enough for the engine to refuse a file of any size.
    const bytes = await file.slice(0, maxBytes() + 1).arrayBuffer();
    chosen = { name: file.name, bytes: new Uint8Array(bytes) };
    read(chosen);
  } catch (failure) {
    refuse(`cannot read ${file.name}: ${reason(failure)}`);
  }
  // So that the same file can be chosen again, once it is repaired.
  fileField.value = "";
}

function drawVariants() {
  const variants = games.find((game) => game.name === gameMenu.value)?.variants ?? [];
  const fixed = variants.filter((variant) => variant.drawn === null);
  const options = fixed.map(({ name, title }) => new Option(title, name));
  variantMenu.replaceChildren(new Option("Any variant", ""), ...options);
}

function show() {
  if (dialog.open) return;
  if (!listed) {
    gameMenu.value = screen.game;
    drawVariants();
  }
  error.textContent = "";
  dialog.showModal();
}

gameMenu.append(...games.map((game) => new Option(game.title, game.name)));
onClick("show-open", show);
fileField.addEventListener("change", () => readFile(fileField.files?.[0]));
textField.addEventListener("input", () => {
  chosen = null;
  setListed(null);
});
gameMenu.addEventListener("change", drawVariants);
variantMenu.addEventListener("change", () => listed && read(listed));

byId("open-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (listed) {
    openGame(listed, list.selectedIndex);
  } else {
    read(chosen ?? { name: "", bytes: new TextEncoder().encode(textField.value) });
  }
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  show();
  readFile(file);
});
