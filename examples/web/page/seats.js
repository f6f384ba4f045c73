// The menu that gives a side to a person or a bot.

/** @import { Seat } from "./types.js" */
import { make } from "./dom.js";

/** @type {[Seat, string][]} */
const SEATS = [
  ["person", "Person"],
  ["easy", "Easy bot"],
  ["medium", "Medium bot"],
  ["hard", "Hard bot"],
];

/** @param {Seat} seat */
export function seatMenu(seat) {
  const options = SEATS.map(([value, text]) => new Option(text, value, false, value === seat));
  return make("select", {}, ...options);
}

/**
 * @param {HTMLSelectElement} menu
 * @returns {Seat}
 */
export function chosenSeat(menu) {
  return SEATS[menu.selectedIndex]?.[0] ?? "person";
}
