// Under the board: whose turn it is, and buttons for what cannot be clicked on the board.

/** @import { Command } from "./types.js" */
import { board } from "./board.js";
import { byId, label, make, setText } from "./dom.js";
import { onScreen, screen, send } from "./session.js";

const status = byId("status", HTMLElement);
const choices = byId("choices", HTMLElement);

let drawn = "";

/** @returns {[string, Command][]} */
function buttons() {
  if (screen.offer) return screen.offer.answers.map(({ label, act }) => [label, { act }]);
  if (screen.has_next_game) return [["Next game", "next-game"]];
  return screen.choices.map((name) => [label(name), { choose: name }]);
}

/** @param {[string, Command]} button */
function makeButton([text, command]) {
  function onclick() {
    send(command);
    // The button is gone, and the keyboard must not be left nowhere.
    board.focus({ preventScroll: true });
  }
  return make("button", { className: "primary", onclick }, text);
}

onScreen(() => {
  setText(status, screen.offer?.text ?? screen.status);
  status.classList.toggle("over", screen.is_over && screen.earlier === null);
  const wanted = buttons();
  if (JSON.stringify(wanted) !== drawn) choices.replaceChildren(...wanted.map(makeButton));
  drawn = JSON.stringify(wanted);
});
