// Reading the library's SVG pictures, by the hooks that every game's picture has.

/** @import { Point } from "./types.js" */

/**
 * The library draws the picture and escapes all text in it.
 * @param {string} picture
 */
export function parse(picture) {
  const svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) throw new Error("the picture is no SVG");
  return svg;
}

/** @param {string} picture */
export function dataUrl(picture) {
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}

/**
 * A picture's title reads `Draughts, Russian: White to move`, where the variant may be missing.
 * @param {string} picture
 */
export function titleOf(picture) {
  const [name = ""] = parse(picture).querySelector("title")?.textContent?.split(":") ?? [];
  const [title = "", variant = ""] = name.split(", ");
  return { title, variant };
}

/**
 * @param {Element} root
 * @param {string} selector
 */
function shapes(root, selector) {
  return [...root.querySelectorAll(selector)].filter((it) => it instanceof SVGGraphicsElement);
}

/** @param {Element} root */
export function cells(root) {
  return shapes(root, ".cell");
}

/**
 * @param {Element} root
 * @param {string} name
 */
export function cell(root, name) {
  return cells(root).find((it) => it.dataset.cell === name);
}

/**
 * The pieces on a cell, with the top one last.
 * @param {Element} root
 * @param {string} name
 */
export function piecesOn(root, name) {
  return shapes(root, ".piece").filter((it) => it.dataset.on === name);
}

/**
 * In the picture's coordinates.
 * @param {SVGGraphicsElement} shape
 * @returns {Point}
 */
export function center(shape) {
  const { x, y, width, height } = shape.getBBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Puts a piece in front of the others, and leaves it behind the targets and the cells.
 * @param {Element} root
 * @param {Element} piece
 */
export function raise(root, piece) {
  shapes(root, ".piece").at(-1)?.after(piece);
}

/**
 * The colour of a player's pieces, if the picture has any.
 * @param {Element} root
 * @param {number} player
 */
export function colorOf(root, player) {
  const body = root.querySelector(`.piece.player-${player} .body`);
  const fill = body?.getAttribute("fill");
  return fill === "none" ? body?.getAttribute("stroke") : fill;
}
