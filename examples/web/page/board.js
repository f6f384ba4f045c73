// Putting the picture on the page.

/** @import { Motion } from "./types.js" */
import { animate } from "./animate.js";
import { byId } from "./dom.js";
import { cells, colorOf, parse } from "./picture.js";
import { onScreen, screen } from "./session.js";

export const board = byId("board", HTMLElement);

let drawn = "";
let drawnGame = "";

/**
 * For a game that has no flipped picture. A style sheet turns the text upright again.
 * @param {SVGSVGElement} svg
 */
function turn(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const group = document.createElementNS(svg.namespaceURI, "g");
  group.setAttribute("class", "turned");
  group.setAttribute("transform", `rotate(180 ${width / 2} ${height / 2})`);
  group.append(...svg.childNodes);
  svg.append(group);
}

/** Lends the pieces' colours to the rest of the page. A player with no piece keeps the last. */
function noteColors() {
  for (const player of screen.players.keys()) {
    const color = colorOf(board, player);
    if (color || drawnGame !== screen.game) {
      document.body.style.setProperty(`--player-${player}`, color ?? null);
    }
  }
  drawnGame = screen.game;
}

/** @param {Motion} motion */
function replacePicture(motion) {
  const svg = parse(screen.board.picture);
  // A title would show as a tooltip over the whole board.
  const title = svg.querySelector("title");
  svg.ariaLabel = title?.textContent ?? "";
  title?.remove();
  if (screen.board.is_turned) turn(svg);

  const { width, height } = svg.viewBox.baseVal;
  document.body.style.setProperty("--aspect", String(width / height));
  const old = board.firstElementChild;
  board.append(svg);
  if (old) animate(motion, old, svg);
  old?.remove();
  noteColors();
}

onScreen((motion) => {
  // An equal picture is left alone, so that its animation goes on.
  const wanted = `${screen.board.is_turned} ${screen.board.picture}`;
  if (wanted !== drawn) replacePicture(motion);
  drawn = wanted;
  for (const cell of cells(board)) {
    const name = cell.dataset.cell ?? "";
    cell.classList.toggle("liftable", screen.board.liftable.includes(name));
    cell.classList.toggle("open", screen.board.open.includes(name));
  }
});
