// A button that appears under the pointer must not take a click that was meant for something else.

/** A double click or a double tap is over by then. */
const SETTLING_MS = 500;

/** @type {Element | null} */
let firstClicked = null;

/**
 * Makes a new button deaf to the pointer for a moment. The keyboard works at once.
 * @param {HTMLButtonElement} button
 */
export function guarded(button) {
  button.ariaDisabled = "true";
  setTimeout(() => button.removeAttribute("aria-disabled"), SETTLING_MS);
  return button;
}

/** @param {MouseEvent} event */
function check(event) {
  // A click counts from 1, and is 0 if it comes from the keyboard.
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const button = event.target.closest("button");
  if (event.detail === 1) firstClicked = button;
  if (button && (button !== firstClicked || button.ariaDisabled === "true")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

document.addEventListener("click", check, { capture: true });
