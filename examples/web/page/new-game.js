// The form for a new game. The engine says what can be chosen, and each game keeps its own choices.

/** @import { Field, Seat, Start } from "./types.js" */
import { games, preview } from "./catalog.js";
import { byId, make, onClick } from "./dom.js";
import { dataUrl } from "./picture.js";
import { chosenSeat, seatMenu } from "./seats.js";
import { screen, send } from "./session.js";

/**
 * What the person has asked for. An option that does not fit now is kept, since it may fit again.
 * @typedef {object} Wish
 * @property {string} variant
 * @property {number | null} players
 * @property {Map<string, string>} options
 * @property {Seat[]} seats
 */

const dialog = byId("new", HTMLDialogElement);
const gameMenu = byId("new-game", HTMLSelectElement);
const variantMenu = byId("new-variant", HTMLSelectElement);
const countMenu = byId("new-count", HTMLSelectElement);
const seats = byId("new-seats", HTMLElement);
const fields = byId("new-options", HTMLElement);

/** @type {Map<string, Wish>} */
const wishes = new Map();

/** @type {Start} */
let start = { game: screen.game };

function variants() {
  return games.find((game) => game.name === gameMenu.value)?.variants ?? [];
}

function wish() {
  const variant = variants()[0]?.name ?? "";
  const known = wishes.get(gameMenu.value);
  const wish = known ?? { variant, players: null, options: new Map(), seats: [] };
  wishes.set(gameMenu.value, wish);
  return wish;
}

/** @param {Field} field */
function optionField({ label: { name, title, help, choices }, value }) {
  const note = make("small", { id: `help-${name}` }, help);
  const isSwitch = typeof value === "boolean";
  const options = choices.map(([it, text]) => new Option(text, String(it), false, it === value));
  const control = isSwitch
    ? make("input", { type: "checkbox", checked: value })
    : make("select", {}, ...options);
  control.id = `option-${name}`;
  control.setAttribute("aria-describedby", note.id);
  control.onchange = () => {
    const chosen = control instanceof HTMLInputElement && (control.checked ? "on" : "off");
    wish().options.set(name, chosen || control.value);
    draw();
    document.getElementById(control.id)?.focus();
  };
  const label = isSwitch
    ? make("label", { className: "switch" }, control, title)
    : make("label", {}, title, control);
  return make("div", {}, label, note);
}

/**
 * @param {string} side
 * @param {number} player
 */
function seatField(side, player) {
  const menu = seatMenu(wish().seats[player] ?? (player === 0 ? "person" : "medium"));
  menu.onchange = () => {
    wish().seats[player] = chosenSeat(menu);
  };
  return make("label", {}, side, menu);
}

function draw() {
  const { variant, players, options } = wish();
  const words = [...options].map(([name, value]) => `${name}=${value}`);
  const shown = preview({ game: gameMenu.value, variant, players, options: words });
  start = shown.start;
  byId("preview", HTMLImageElement).src = dataUrl(shown.picture);
  variantMenu.replaceChildren(...variants().map(({ name, title }) => new Option(title, name)));
  variantMenu.value = variant;
  byId("new-variant-field", HTMLElement).hidden = variants().length < 2;
  byId("new-help", HTMLElement).textContent = variants()[variantMenu.selectedIndex]?.help ?? "";
  countMenu.replaceChildren(...shown.player_counts.map((count) => new Option(String(count))));
  countMenu.value = String(shown.sides.length);
  byId("new-count-field", HTMLElement).hidden = shown.player_counts.length < 2;
  seats.replaceChildren(...shown.sides.map(seatField));
  fields.replaceChildren(...shown.fields.map(optionField));
  byId("new-rules", HTMLElement).hidden = shown.fields.length === 0;
}

/** @param {string} name */
function show(name) {
  gameMenu.value = name;
  draw();
  dialog.showModal();
  byId("start", HTMLButtonElement).focus({ preventScroll: true });
}

gameMenu.append(...games.map((game) => new Option(game.title, game.name)));
for (const { name, button } of games) button.addEventListener("click", () => show(name));
onClick("show-new", () => show(screen.game));
gameMenu.addEventListener("change", draw);
variantMenu.addEventListener("change", () => {
  wish().variant = variantMenu.value;
  // A variant is a set of switches. Numbers, such as the length of a match, are no part of it.
  for (const [name, value] of wish().options) {
    if (value === "on" || value === "off") wish().options.delete(name);
  }
  draw();
});
countMenu.addEventListener("change", () => {
  wish().players = Number(countMenu.value);
  draw();
});

byId("new-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const clock = byId("new-clock", HTMLSelectElement).value;
  const settings = clock ? [clock, "free-first-turns"] : [];
  const hurried = byId("new-hurried", HTMLInputElement).checked;
  const chosenSeats = [...seats.querySelectorAll("select")].map(chosenSeat);
  dialog.close();
  send({ new: { start, settings, seats: chosenSeats, hurried } });
  byId("board", HTMLElement).focus({ preventScroll: true });
  scrollTo(0, 0);
});
