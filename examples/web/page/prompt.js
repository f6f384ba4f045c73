// Under the board: what is happening, the dice, and buttons for what cannot be clicked on the board.

/** @import { Command, Die } from "./types.js" */
import { board } from "./board.js";
import { byId, label, make, setText } from "./dom.js";
import { guarded } from "./guard.js";
import { onScreen, screen, send } from "./session.js";

/** For each face, the places of its pips in a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const status = byId("status", HTMLElement);
const choices = byId("choices", HTMLElement);
const dice = byId("dice", HTMLElement);

let drawn = "";

/** @returns {[string, Command][]} */
function buttons() {
  if (screen.earlier !== null) return [["Play on from here", "play-on"]];
  if (screen.offer) return screen.offer.answers.map(({ label, act }) => [label, { act }]);
  if (screen.next_game) return [[screen.next_game, "next-game"]];
  return screen.choices.map((choice) => [label(choice.label), { choose: choice.name }]);
}

/**
 * @param {[string, Command]} button
 * @param {number} index
 */
function makeButton([text, command], index) {
  function onclick() {
    send(command);
    // The button is gone, and the keyboard must not be left nowhere.
    board.focus({ preventScroll: true });
  }
  return guarded(make("button", { className: index === 0 ? "primary" : "", onclick }, text));
}

/** @param {Die} die */
function makeDie({ pips, used }) {
  const places = Array.from({ length: 9 }, (_, place) =>
    make("span", { className: PIPS[pips]?.includes(place) ? "pip" : "" }),
  );
  return make("span", { className: used ? "die used" : "die" }, ...places);
}

onScreen(() => {
  setText(status, (screen.earlier === null && screen.offer?.text) || screen.status);
  status.classList.toggle("over", screen.is_over && screen.earlier === null);
  setText(byId("finishers", HTMLElement), screen.finishers ?? "");
  setText(byId("recent", HTMLElement), screen.recent);
  setText(byId("notes", HTMLElement), screen.notes.join(" · "));

  const mover = screen.players.findIndex((player) => player.is_to_move);
  const hasDice = mover >= 0 && screen.earlier === null;
  dice.style.setProperty("--color", `var(--player-${mover})`);
  dice.replaceChildren(...(hasDice ? screen.dice.map(makeDie) : []));

  // The same labels in another position are another question.
  const wanted = buttons();
  const key = JSON.stringify([wanted, screen.serial, screen.revision]);
  if (key !== drawn) choices.replaceChildren(...wanted.map(makeButton));
  drawn = key;
});
