// Moving the pieces of a new picture in from where they stood in the old one.

/** @import { Motion, Point } from "./types.js" */
import { cell, center, piecesOn, raise } from "./picture.js";

const STEP_MS = 220;
const LONGEST_MS = 650;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Both pictures must be on the page, to be measured.
 * @param {Motion} motion
 * @param {Element} before
 * @param {Element} after
 */
export function animate(motion, before, after) {
  if (reducedMotion.matches) return;
  /** @type {Set<Element>} */
  const taken = new Set();

  /**
   * A player's top piece on a cell that is not yet part of this animation.
   * @param {Element} picture
   * @param {string | undefined} name
   * @param {number} player
   */
  function take(picture, name, player) {
    const pieces = piecesOn(picture, name ?? "").filter((it) => !taken.has(it));
    const piece = pieces.findLast((it) => it.classList.contains(`player-${player}`));
    if (piece) taken.add(piece);
    return piece;
  }

  for (const [name, player] of motion.gone) {
    const piece = take(before, name, player);
    if (piece) fadeOut(piece, after);
  }
  for (const [name, player] of motion.added) {
    take(after, name, player)?.animate({ opacity: [0, 1] }, STEP_MS);
  }
  for (const { token, route } of motion.slides) {
    const stops = route.map((name) => cell(after, name)).filter((it) => it !== undefined);
    const points = stops.map(center);
    const old = take(before, route[0], token.player);
    const piece = take(after, route.at(-1), token.player);
    // A piece that was dragged is already there.
    if (!piece || old?.classList.contains("dragged")) continue;
    // A piece that lies under others may not be drawn at all.
    if (old?.firstElementChild) points[0] = center(old);
    raise(after, piece);
    slide(piece, [...points.slice(0, -1), center(piece)]);
  }
}

/**
 * @param {SVGGraphicsElement} piece
 * @param {Point[]} points
 */
function slide(piece, points) {
  const end = center(piece);
  const frames = points.map(({ x, y }) => ({
    transform: `translate(${x - end.x}px, ${y - end.y}px)`,
    easing: "ease-in-out",
  }));
  piece.animate(frames, Math.min(STEP_MS * (points.length - 1), LONGEST_MS));
}

/**
 * Lends a piece of the old picture to the new one, where it no longer counts as being on a cell.
 * @param {SVGGraphicsElement} piece
 * @param {Element} picture
 */
function fadeOut(piece, picture) {
  piece.classList.remove("piece");
  delete piece.dataset.on;
  picture.querySelector(".piece")?.before(piece);
  piece.animate({ opacity: [1, 1, 0] }, 2 * STEP_MS).onfinish = () => piece.remove();
}
