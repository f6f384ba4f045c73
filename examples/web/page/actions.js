// Undo, hint, flip, draws, resigning, and the field for typing a move.

/** @import { Question } from "./types.js" */
import { byId, onClick, setText } from "./dom.js";
import { ask } from "./question.js";
import { onScreen, screen, send } from "./session.js";

const typed = byId("typed", HTMLInputElement);

/** The game that the text in the field was typed for. */
let typedFor = screen.serial;

const undo = onClick("undo", () => send("undo"));
const hint = onClick("hint", () => send("hint"));
const resign = onClick("resign", () => askWho(screen.resignation));
const draw = onClick("draw", () => {
  const [only, other] = screen.draw?.answers ?? [];
  if (only && !other) send({ act: only.act });
  else askWho(screen.draw);
});
onClick("flip", () => send("flip"));

/** @param {Question | null} question */
function askWho(question) {
  if (!question) return;
  ask(
    question.text,
    question.answers.map(({ label, act }) => [label, () => send({ act })]),
  );
}

byId("typing", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (send({ type: typed.value })) typed.value = "";
});

onScreen(() => {
  if (typedFor !== screen.serial) typed.value = "";
  typedFor = screen.serial;
  undo.disabled = !screen.can_undo;
  hint.disabled = !screen.takes_moves;
  resign.disabled = screen.resignation === null;
  draw.disabled = screen.draw === null;
  setText(draw, screen.draw?.text ?? "Offer draw");
});
