// Links and downloads.

/** @import { Download } from "./types.js" */
import { byId, capitalized, make, onClick, reason } from "./dom.js";
import { maxBytes } from "./engine.js";
import { pack, unpack } from "./link.js";
import { engine, screen, tell } from "./session.js";
import { openText } from "./storage.js";

/** The game goes after the `#`, which a browser never sends to the host. */
const PREFIX = "#game=";

const link = byId("link", HTMLInputElement);
const position = byId("position", HTMLInputElement);
const note = byId("share-note", HTMLElement);

/** Opens the game in the page's address, if there is one. */
export async function followLink() {
  if (!location.hash.startsWith(PREFIX)) return;
  const packed = location.hash.slice(PREFIX.length);
  // Otherwise a reload would go back to the link, and lose the moves since.
  history.replaceState(null, "", location.pathname + location.search);
  const text = await unpack(packed, maxBytes());
  const hadGame = !screen.is_untouched;
  const refusal = text === null ? "it is damaged or cut short" : openText(text);
  if (refusal !== null) tell(`The link cannot be opened: ${refusal}`);
  else if (hadGame) tell("The game that was here is in My games.", { isError: false });
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    note.textContent = "Copied.";
  } catch {
    note.textContent = "The browser does not let the page copy. The text is selected for you.";
  }
}

/** @param {string} extension */
function download(extension) {
  try {
    /** @type {Download} */
    const { text, warnings } = JSON.parse(engine.download(extension));
    note.textContent = warnings.map(capitalized).join("\n");
    const href = URL.createObjectURL(new Blob([text]));
    make("a", { href, download: `${screen.game}.${extension}` }).click();
    URL.revokeObjectURL(href);
  } catch (refusal) {
    note.textContent = capitalized(reason(refusal));
  }
}

onClick("show-share", async () => {
  position.value = screen.position;
  const packed = await pack(engine.stored(performance.now()));
  link.value = new URL(PREFIX + packed, location.href).href;
  note.textContent = "";
  const buttons = screen.downloads.map((extension) =>
    make("button", { onclick: () => download(extension) }, `Download .${extension}`),
  );
  byId("downloads", HTMLElement).replaceChildren(...buttons);
  byId("share", HTMLDialogElement).showModal();
});
onClick("copy-link", () => copy(link));
onClick("copy-position", () => copy(position));
window.addEventListener("hashchange", followLink);
