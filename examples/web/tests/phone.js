// What a phone shows without scrolling.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { pageTest } from "./browser.js";
import { click, paste, sees, start } from "./person.js";

/**
 * @param {Page} page
 * @param {string[]} selectors
 */
async function showsAtOnce(page, selectors) {
  const screen = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.evaluate(
      (it) => [...document.querySelectorAll(it)].at(-1)?.getBoundingClientRect().toJSON(),
      selector,
    );
    assert(screen && box?.width > 0, selector);
    const fits = box.x + box.width <= screen.width && box.y + box.height <= screen.height;
    assert(fits && box.x >= 0 && box.y >= 0, `${selector} is at ${JSON.stringify(box)}`);
  }
}

for (const viewport of [
  { width: 844, height: 340 },
  { width: 390, height: 664 },
]) {
  pageTest(
    `at ${viewport.width}×${viewport.height} all that a move needs is on the screen`,
    async (page) => {
      for (const game of ["backgammon", "ludo", "halma", "chess"]) {
        await start(page, game, { clock: "sudden-death 300" });
        await showsAtOnce(page, ["#board svg", "#status", "#recent", ".clock", "#steps", "#undo"]);
      }
      assert(await page.isVisible('#games [data-game="ludo"] span'));
      await paste(page, "7k/P7/8/8/8/8/7P/K7 w - - 0 1");
      await click(page, "a7 a8");
      await sees(page, "#choices", "Knight");
      await showsAtOnce(page, ["#board svg", "#choices button"]);
    },
    { viewport, hasTouch: true, isMobile: true },
  );
}
