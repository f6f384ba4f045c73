// Undo, hint, flip, draws, resigning, and the field for typing a move.

/** @import { Button } from "./types.js" */
import { byId, make, onClick, setText } from "./dom.js";
import { onScreen, screen, send } from "./session.js";

const resigning = byId("resigning", HTMLDialogElement);
const typed = byId("typed", HTMLInputElement);

const undo = onClick("undo", () => send("undo"));
const hint = onClick("hint", () => send("hint"));
const resign = onClick("resign", askToResign);
const draw = onClick("draw", () => {
  if (screen.draw) send({ act: screen.draw.act });
});
onClick("flip", () => send("flip"));

/** @param {Button} answer */
function answerButton({ label, act }) {
  function onclick() {
    resigning.close();
    send({ act });
  }
  return make("button", { className: "primary", onclick }, label);
}

function askToResign() {
  if (!screen.resignation) return;
  const { text, answers } = screen.resignation;
  setText(byId("resign-question", HTMLElement), text);
  byId("resign-answers", HTMLElement).replaceChildren(...answers.map(answerButton));
  resigning.showModal();
}

byId("typing", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (send({ type: typed.value })) typed.value = "";
});

onScreen(() => {
  undo.disabled = !screen.can_undo;
  hint.disabled = !screen.takes_moves;
  resign.disabled = screen.resignation === null;
  draw.disabled = screen.draw === null;
  setText(draw, screen.draw?.label ?? "Offer draw");
});
