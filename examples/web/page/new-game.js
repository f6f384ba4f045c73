// The form for a new game, built from what the registry says of each variant.

/** @import { Game, Start } from "./types.js" */
import { games, preview } from "./catalog.js";
import { byId, capitalized, label, make, onClick, reason } from "./dom.js";
import { dataUrl } from "./picture.js";
import { chosenSeat, seatMenu } from "./seats.js";
import { screen, send } from "./session.js";

const dialog = byId("new", HTMLDialogElement);
const variantMenu = byId("new-variant", HTMLSelectElement);
const countMenu = byId("new-count", HTMLSelectElement);
const seats = byId("new-seats", HTMLElement);
const fields = byId("new-options", HTMLElement);
const error = byId("new-error", HTMLElement);
const startButton = byId("start", HTMLButtonElement);

/** @type {Game | undefined} */
let game;

/**
 * The options that the person has set. The others follow the rules' defaults.
 * @type {Map<string, string>}
 */
const chosen = new Map();

/** @param {[string, boolean | number]} option */
function optionField([name, value]) {
  if (typeof value === "boolean") {
    const box = make("input", { type: "checkbox", name });
    return make("label", { className: "switch" }, box, label(name));
  }
  const field = make("input", { type: "number", name, value: String(value), min: "0" });
  return make("label", {}, label(name), field);
}

/** @returns {Start} */
function start() {
  const players = Number(countMenu.value);
  const options = [...chosen].map(([name, value]) => `${name}=${value}`);
  return { game: game?.name ?? "", variant: variantMenu.value, players, options };
}

function chosenSeats() {
  return [...seats.querySelectorAll("select")].map(chosenSeat);
}

/** @param {string[]} sides */
function drawSeats(sides) {
  const before = chosenSeats();
  const menus = sides.map((side, player) => {
    const seat = before[player] ?? (player === 0 ? "person" : "medium");
    return make("label", {}, side, seatMenu(seat));
  });
  seats.replaceChildren(...menus);
}

function drawPreview() {
  try {
    const { picture, sides, switches } = preview(start());
    byId("preview", HTMLImageElement).src = dataUrl(picture);
    drawSeats(sides);
    for (const box of fields.querySelectorAll("input")) box.checked = switches[box.name] ?? false;
    error.textContent = "";
  } catch (refusal) {
    error.textContent = capitalized(reason(refusal));
  }
  startButton.disabled = error.textContent !== "";
}

function drawVariant() {
  const variant = game?.variants[variantMenu.selectedIndex];
  if (!variant) return;
  countMenu.replaceChildren(...variant.player_counts.map((count) => new Option(String(count))));
  countMenu.value = String(variant.players);
  byId("new-count-field", HTMLElement).hidden = variant.player_counts.length < 2;
  // The switches come first.
  const entries = Object.entries(variant.options);
  entries.sort(([, one], [, other]) => (typeof one).localeCompare(typeof other));
  chosen.clear();
  fields.replaceChildren(...entries.map(optionField));
  byId("new-rules", HTMLElement).hidden = entries.length === 0;
  drawPreview();
}

/** @param {string} name */
function show(name) {
  const wanted = games.find((it) => it.name === name);
  if (wanted && wanted !== game) {
    game = wanted;
    byId("new-title", HTMLElement).textContent = wanted.title;
    variantMenu.replaceChildren(
      ...wanted.variants.map(({ name }) => new Option(label(name), name)),
    );
    drawVariant();
  }
  dialog.showModal();
  startButton.focus();
}

for (const { name, button } of games) button.addEventListener("click", () => show(name));
onClick("show-new", () => show(screen.game));
variantMenu.addEventListener("change", drawVariant);
countMenu.addEventListener("change", drawPreview);
fields.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  chosen.set(target.name, target.type === "checkbox" ? String(target.checked) : target.value);
  drawPreview();
});

byId("new-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const clock = byId("new-clock", HTMLSelectElement).value;
  const settings = clock ? [clock, "free-first-turns"] : [];
  const hurried = byId("new-hurried", HTMLInputElement).checked;
  dialog.close();
  send({ new: { start: start(), settings, seats: chosenSeats(), hurried } });
  byId("board", HTMLElement).focus({ preventScroll: true });
});
