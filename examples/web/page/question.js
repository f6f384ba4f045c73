// A dialog that asks before something is done that is hard to take back.

import { byId, make, setText } from "./dom.js";
import { guarded } from "./guard.js";

const dialog = byId("question", HTMLDialogElement);

/**
 * @param {string} text
 * @param {[string, () => void][]} answers the label of each button, and what it does
 */
export function ask(text, answers) {
  const buttons = answers.map(([label, action]) => {
    function onclick() {
      dialog.close();
      action();
    }
    return guarded(make("button", { className: "primary", onclick }, label));
  });
  setText(byId("question-text", HTMLElement), text);
  byId("answers", HTMLElement).replaceChildren(...buttons);
  dialog.showModal();
}
