// The games of the registry, and the list of them beside the board.

/** @import { Game, Preview, Start } from "./types.js" */
import { byId, label, make, setText } from "./dom.js";
import { games as listGames } from "./engine.js";
import { dataUrl, titleOf } from "./picture.js";
import { engine, onScreen, screen } from "./session.js";

/**
 * The start that is nearest to the one wished for.
 * @param {Start} start
 * @returns {Preview}
 */
export function preview(start) {
  return JSON.parse(engine.preview(JSON.stringify(start)));
}

/** @type {Game[]} */
const registry = JSON.parse(listGames());

export const games = registry.map((game) => {
  const { picture } = preview({ game: game.name, variant: game.variants[0]?.name });
  const { title } = titleOf(picture);
  const image = make("img", { src: dataUrl(picture), alt: "" });
  const button = make("button", { ariaLabel: title, title }, image, make("span", {}, title));
  button.dataset.game = game.name;
  return { ...game, title, button };
});

byId("games", HTMLElement).append(...games.map((game) => game.button));

/** The game on the screen, and its variant unless that says no more. */
export function heading() {
  const { title, variant: drawnVariant } = titleOf(screen.board.picture);
  const variant = screen.variant ?? label(drawnVariant);
  if (variant.toLowerCase().startsWith(title.toLowerCase())) return { title: variant, variant: "" };
  return { title, variant: variant === "Standard" ? "" : variant };
}

onScreen(() => {
  for (const { name, button } of games) button.ariaCurrent = String(name === screen.game);
  const { title, variant } = heading();
  setText(byId("title", HTMLElement), title);
  setText(byId("variant", HTMLElement), variant);
  document.title = title;
});
