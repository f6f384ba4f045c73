// The move list, and stepping back and forth in it.

/** @import { Move } from "./types.js" */
import { byId, make, onClick } from "./dom.js";
import { onScreen, screen, send } from "./session.js";

const list = byId("moves", HTMLElement);

/**
 * The moves on the page. A long game is not drawn again for each move.
 * @type {{ move: Move, button: HTMLButtonElement }[]}
 */
const drawn = [];

/** @type {HTMLButtonElement | undefined} */
let current;

/** How many of the listed moves have been played in the position on the screen. */
function shown() {
  const { moves, earlier } = screen;
  return earlier === null ? moves.length : moves.filter((move) => move.ply <= earlier).length;
}

/** @param {number} count */
function show(count) {
  send({ show: screen.moves[Math.min(count, screen.moves.length) - 1]?.ply ?? 0 });
}

const backwards = [onClick("first", () => show(0)), onClick("back", () => show(shown() - 1))];
const forwards = [
  onClick("forward", () => show(shown() + 1)),
  onClick("last", () => show(screen.moves.length)),
];

/** @param {Move} move */
function add(move) {
  const button = make(
    "button",
    { tabIndex: -1, onclick: () => send({ show: move.ply }) },
    move.text,
  );
  button.style.setProperty("--color", `var(--player-${move.player})`);
  if (screen.players.length === 2) button.style.gridColumn = String(move.player + 1);
  const previous = drawn.at(-1)?.move;
  if (!previous || move.player < previous.player) list.append(make("li", {}));
  list.lastElementChild?.append(button);
  drawn.push({ move, button });
}

/** @param {number} count */
function keepFirst(count) {
  for (const { button } of drawn.splice(count)) {
    const round = button.parentElement;
    button.remove();
    if (!round?.firstChild) round?.remove();
  }
}

function markCurrent() {
  const button = drawn[shown() - 1]?.button;
  if (button === current) return;
  current?.removeAttribute("aria-current");
  button?.setAttribute("aria-current", "true");
  current = button;
  // `scrollIntoView` would scroll the whole page on a phone.
  list.scrollTop = (button?.parentElement?.offsetTop ?? 0) - list.clientHeight / 2;
}

onScreen(() => {
  const isCrowded = screen.players.length > 2;
  if (isCrowded !== list.classList.contains("crowded")) keepFirst(0);
  list.classList.toggle("crowded", isCrowded);

  const firstChanged = drawn.findIndex(({ move }, index) => {
    const now = screen.moves[index];
    return now?.ply !== move.ply || now.text !== move.text || now.player !== move.player;
  });
  if (firstChanged >= 0) keepFirst(firstChanged);
  for (const move of screen.moves.slice(drawn.length)) add(move);

  markCurrent();
  for (const button of backwards) button.disabled = shown() === 0;
  for (const button of forwards) button.disabled = screen.earlier === null;
});

document.addEventListener("keydown", (event) => {
  const isTaken = document.activeElement?.closest("#board, dialog, input, select");
  if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowLeft") show(shown() - 1);
  if (event.key === "ArrowRight") show(shown() + 1);
});
