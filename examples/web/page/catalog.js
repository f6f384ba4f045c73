// The games of the registry, and the list of them beside the board.

/** @import { Game, Preview, Start } from "./types.js" */
import { byId, label, make, setText } from "./dom.js";
import * as engine from "./engine.js";
import { dataUrl, titleOf } from "./picture.js";
import { onScreen, screen } from "./session.js";

/**
 * Throws the reason if the rules do not allow the start.
 * @param {Start} start
 * @returns {Preview}
 */
export function preview(start) {
  return JSON.parse(engine.preview(JSON.stringify(start)));
}

/** @type {Game[]} */
const registry = JSON.parse(engine.games());

export const games = registry.map((game) => {
  const { picture } = preview({ game: game.name });
  const { title } = titleOf(picture);
  const image = make("img", { src: dataUrl(picture), alt: "" });
  const button = make("button", { ariaLabel: title, title }, image, make("span", {}, title));
  button.dataset.game = game.name;
  return { ...game, title, button };
});

byId("games", HTMLElement).append(...games.map((game) => game.button));

onScreen(() => {
  for (const { name, button } of games) button.ariaCurrent = String(name === screen.game);
  const { title, variant: drawnVariant } = titleOf(screen.board.picture);
  const variant = label(screen.variant ?? drawnVariant);
  const repeatsTitle = variant.toLowerCase() === label(title).toLowerCase();
  setText(byId("title", HTMLElement), title);
  setText(byId("variant", HTMLElement), repeatsTitle ? "" : variant);
  document.title = title;
});
