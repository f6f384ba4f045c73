// Small helpers for elements. Text only ever goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", action);
  return button;
}

/**
 * Leaves equal text alone, since a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A first word with a digit in it is a cell or a move, such as `b4`, and stays as it is.
 * @param {string} text
 */
export function capitalized(text) {
  return /^\S*\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Turns a name such as `three-check` into `Three check`.
 * @param {string} name
 */
export function label(name) {
  return capitalized(name.replaceAll("-", " "));
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
