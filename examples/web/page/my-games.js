// The list of the games that the browser keeps.

/** @import { Kept } from "./types.js" */
import { byId, make, onClick } from "./dom.js";
import { ask } from "./question.js";
import * as shelf from "./shelf.js";
import { isOnBoard, openKept } from "./storage.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const dialog = byId("kept", HTMLDialogElement);

/** @param {Kept & { id: string }} game */
function row({ id, title, summary, time }) {
  const isShown = isOnBoard(id);
  function open() {
    dialog.close();
    if (!isShown) openKept(id);
  }
  function remove() {
    shelf.remove(id);
    draw();
  }
  const when = isShown ? "On the board" : time > 0 ? DATE.format(time) : "";
  const opener = make(
    "button",
    { className: "opener", ariaCurrent: String(isShown), onclick: open },
    make("strong", {}, title),
    make("small", {}, when),
    make("span", {}, summary),
  );
  const onclick = () => ask(`Delete this game of ${title}?`, [["Delete for good", remove]]);
  const ariaLabel = `Delete ${title}`;
  return make(
    "li",
    {},
    opener,
    make("button", { onclick, ariaLabel, disabled: isShown }, "Delete"),
  );
}

function draw() {
  const games = shelf.all().filter((kept) => !kept.is_untouched);
  byId("kept-list", HTMLElement).replaceChildren(...games.map(row));
}

onClick("show-kept", () => {
  draw();
  dialog.showModal();
});
