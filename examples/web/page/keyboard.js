// Playing by keyboard: a cursor that goes from cell to cell.

/** @import { Point } from "./types.js" */
import { board } from "./board.js";
import { byId, setText } from "./dom.js";
import { cell, cells, piecesOn } from "./picture.js";
import { onScreen, screen, send } from "./session.js";

/** @type {Partial<Record<string, Point>>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** How much worse a cell is for lying to the side than for lying ahead. */
const SIDEWAYS_COST = 2.5;

const spoken = byId("spoken", HTMLElement);

let cursor = "";

/**
 * On the screen, where the picture may be turned.
 * @param {Element} element
 * @returns {Point}
 */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The nearest cell in a direction. Boards need not be grids.
 * @param {Point} direction
 */
function neighbor(direction) {
  const here = middle(cell(board, cursor) ?? board);
  let best = { name: cursor, cost: Number.POSITIVE_INFINITY };
  for (const other of cells(board)) {
    const { x, y } = middle(other);
    const ahead = (x - here.x) * direction.x + (y - here.y) * direction.y;
    const aside = Math.abs((x - here.x) * direction.y - (y - here.y) * direction.x);
    const cost = ahead + SIDEWAYS_COST * aside;
    if (ahead > 1 && cost < best.cost) best = { name: other.dataset.cell ?? "", cost };
  }
  return best.name;
}

/** @param {string} name */
function describe(name) {
  const pieces = piecesOn(board, name);
  // The classes of a piece are `piece`, `player-N` and its kind.
  const [, owner, kind] = pieces.at(-1)?.classList ?? [];
  const side = screen.players[Number(owner?.replace("player-", ""))]?.side;
  const count = pieces.length > 1 ? `${pieces.length} × ` : "";
  const contents = kind ? `${count}${side} ${kind}` : "empty";
  return `${name}, ${contents}${screen.board.open.includes(name) ? ", playable" : ""}`;
}

/** @param {string} name */
function moveTo(name) {
  cursor = name;
  for (const it of cells(board)) it.classList.toggle("cursor", it.dataset.cell === name);
  if (board.matches(":focus-visible")) setText(spoken, describe(name));
}

board.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const direction = DIRECTIONS[event.key];
  const { open } = screen.board;
  if (direction) {
    moveTo(neighbor(direction));
  } else if (event.key.toLowerCase() === "n") {
    moveTo(open[(open.indexOf(cursor) + 1) % open.length] ?? cursor);
  } else if (event.key === "Enter" || event.key === " ") {
    send({ click: cursor });
  } else if (event.key === "Escape") {
    send("cancel");
  } else {
    return;
  }
  event.preventDefault();
});

board.addEventListener("focus", () => moveTo(cursor));

onScreen(() => {
  const fallback = screen.board.open[0] ?? cells(board)[0]?.dataset.cell ?? "";
  moveTo(cell(board, cursor) ? cursor : fallback);
});
