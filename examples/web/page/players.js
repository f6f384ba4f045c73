// The players, with their seats, places, scores and clocks.

import { byId, make, setText } from "./dom.js";
import { chosenSeat, seatMenu } from "./seats.js";
import { attempt, onScreen, screen, send } from "./session.js";

const LOW_TIME_MS = 10_000;
const TICK_MS = 100;

const list = byId("players", HTMLElement);

/** @type {ReturnType<typeof makeRow>[]} */
let rows = [];
let drawnAt = 0;

/** @param {number} player */
function makeRow(player) {
  const swatch = make("span", { className: "swatch" });
  swatch.style.setProperty("--color", `var(--player-${player})`);
  const name = make("span", { className: "name" });
  const place = make("span", { className: "place" });
  const score = make("span", { className: "score", title: "Score" });
  const clock = make("span", { className: "clock" });
  const menu = seatMenu("person");
  menu.onchange = () => send({ seat: [player, chosenSeat(menu)] });
  const item = make("li", {}, swatch, name, place, score, menu, clock);
  return { item, name, place, score, menu, clock };
}

/** @param {number} ms */
function timeText(ms) {
  if (ms < LOW_TIME_MS) return (ms / 1000).toFixed(1);
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The milliseconds until a flag falls. They include any delay, for which a clock stands still. */
function untilFlag() {
  if (screen.flag_in_ms === null) return Number.POSITIVE_INFINITY;
  return Math.max(0, screen.flag_in_ms - (performance.now() - drawnAt));
}

function drawClocks() {
  for (const [index, { time_ms, is_to_move }] of screen.players.entries()) {
    const clock = rows[index]?.clock;
    if (!clock) continue;
    clock.hidden = time_ms === null;
    if (time_ms === null) continue;
    const left = is_to_move ? Math.min(time_ms, untilFlag()) : time_ms;
    setText(clock, timeText(left));
    clock.classList.toggle("low", left < LOW_TIME_MS);
  }
}

onScreen(() => {
  drawnAt = performance.now();
  if (rows.length !== screen.players.length) {
    rows = screen.players.map((_, player) => makeRow(player));
    list.replaceChildren(...rows.map((row) => row.item));
  }
  for (const [index, player] of screen.players.entries()) {
    const row = rows[index];
    if (!row) continue;
    row.item.ariaCurrent = String(player.is_to_move);
    setText(row.name, player.name ? `${player.name} (${player.side})` : player.side);
    setText(row.place, player.place ?? "");
    setText(row.score, String(player.score ?? ""));
    row.menu.ariaLabel = `Who plays ${player.side}`;
    if (row.menu.value !== player.seat) row.menu.value = player.seat;
  }
  drawClocks();
});

setInterval(() => {
  drawClocks();
  if (untilFlag() === 0) attempt("tick");
}, TICK_MS);
