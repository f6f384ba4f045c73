// Clicks, taps and drags on the board.

import { board } from "./board.js";
import { center, piecesOn, raise } from "./picture.js";
import { screen, send } from "./session.js";

/** A press that moves less than this many pixels is a click. */
const DRAG_DISTANCE = 6;

/** @type {{ cell: string, start: PointerEvent, isDrag: boolean } | null} */
let press = null;

/** @param {PointerEvent} event */
function cellAt(event) {
  const element = document.elementFromPoint(event.clientX, event.clientY);
  return element instanceof SVGElement ? element.dataset.cell : undefined;
}

/**
 * Holds the top piece of a cell under the pointer.
 * @param {string} cell
 * @param {PointerEvent} event
 */
function follow(cell, event) {
  const piece = piecesOn(board, cell).at(-1);
  const parent = piece?.parentNode;
  if (!piece || !(parent instanceof SVGGraphicsElement)) return;
  if (!piece.classList.contains("dragged")) raise(board, piece);
  piece.classList.add("dragged");
  const toPicture = parent.getScreenCTM()?.inverse();
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  const home = center(piece);
  piece.style.transform = `translate(${pointer.x - home.x}px, ${pointer.y - home.y}px)`;
}

function release() {
  press = null;
  board.classList.remove("dragging");
  const piece = board.querySelector(".dragged");
  piece?.classList.remove("dragged");
  piece?.removeAttribute("style");
}

board.addEventListener("pointerdown", (event) => {
  const cell = cellAt(event);
  if (!event.isPrimary || event.button !== 0 || cell === undefined) return;
  press = { cell, start: event, isDrag: false };
  // The picture under the pointer is replaced when a piece is lifted, but the board stays.
  board.setPointerCapture(event.pointerId);
});

board.addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary) return;
  const { cell, start } = press;
  if (!press.isDrag) {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (distance < DRAG_DISTANCE || !screen.board.liftable.includes(cell)) return;
    // A shaky click on a target must not pick up the piece that stands there.
    if (cellAt(event) === cell && screen.board.has_piece_in_hand) return;
    press.isDrag = true;
    board.classList.add("dragging");
    send({ lift: cell });
  }
  follow(cell, event);
});

board.addEventListener("pointerup", (event) => {
  if (!press || !event.isPrimary) return;
  const cell = cellAt(event);
  if (press.isDrag) {
    if (cell !== undefined) send({ drop: cell });
  } else if (cell === press.cell) {
    send({ click: cell });
  }
  release();
});

board.addEventListener("pointercancel", release);
