// Entering moves by mouse, touch and keyboard.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { mainTest, pageTest } from "./browser.js";
import {
  click,
  clickSomething,
  makeMove,
  middle,
  moves,
  paste,
  press,
  sees,
  start,
} from "./person.js";

const GAMES = ["chess", "backgammon", "checkers", "draughts", "halma", "ludo", "tictactoe"];

/** @param {Page} page */
async function typeSomething(page) {
  const hasButton = (await page.locator("#choices button").count()) > 0;
  await page.keyboard.press(hasButton ? "Tab" : "n");
  await page.keyboard.press("Enter");
}

/** @param {Page} page */
function animations(page) {
  return page.evaluate(() => Number(document.body.dataset.animations ?? 0));
}

mainTest("every game is played against bots, by clicks and by keyboard", async (page) => {
  assert.equal(await page.locator("#games button").count(), GAMES.length);
  for (const game of GAMES) {
    await start(page, game, { seats: ["person", "easy", "easy", "easy"] });
    await page.waitForSelector(`#board svg.${game}`);
    await makeMove(page, typeSomething);
    await makeMove(page, clickSomething);
    assert((await moves(page)).length >= 3, game);
    assert.equal(await page.textContent("#message"), "", game);
  }
});

pageTest("targets are shown, and a refusal names its rule", async (page) => {
  await click(page, "g1");
  assert.equal(await page.locator("#board .target").count(), 2);
  await click(page, "a1 a3");
  await sees(page, "#message", "The rook on a1 cannot reach a3: a2 is occupied");
  assert.deepEqual(await moves(page), []);
});

mainTest("a piece follows a drag, and goes home if it is refused", async (page) => {
  await start(page, "chess");
  for (const to of ["e5", "e4"]) {
    const from = await middle(page, "e2");
    const end = await middle(page, to);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 3 });
    const held = await page.locator("#board .dragged").boundingBox();
    assert(held && held.y < end.y && end.y < held.y + held.height);
    await page.mouse.up();
    assert.equal(await page.locator("#board .dragged").count(), 0);
  }
  assert.deepEqual(await moves(page), ["e4"]);
});

pageTest(
  "a phone shows every game whole, and takes taps and drags",
  async (page) => {
    for (const game of ["backgammon", "halma", "chess"]) {
      await start(page, game);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, game);
    }
    await page.tap('[data-cell="e2"]');
    await page.tap('[data-cell="e4"]');

    const device = await page.context().newCDPSession(page);
    const from = await middle(page, "g8");
    const to = await middle(page, "f6");
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await sees(page, "#moves", "e4Nf6");
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

pageTest("the arrow keys go from cell to cell, and a move can be typed", async (page) => {
  await paste(page, "k7/8/8/8/8/8/7P/7K w - - 0 1");
  await page.focus("#board");
  await page.keyboard.press("n");
  for (const key of [...Array(7).fill("ArrowDown"), "ArrowUp", "Enter", "ArrowUp", "ArrowUp"]) {
    await page.keyboard.press(key);
  }
  await sees(page, "#spoken", "h4, empty, playable");
  await page.keyboard.press("Space");
  await page.fill("#typed", "Kb7");
  await page.press("#typed", "Enter");
  assert.deepEqual(await moves(page), ["h4", "Kb7"]);
});

pageTest("promotions, chains of hops and the cube are entered in steps", async (page) => {
  await paste(page, "7k/P7/8/8/8/8/7P/K7 w - - 0 1");
  await click(page, "a7 a8");
  await press(page, "Knight");
  assert.deepEqual(await moves(page), ["a8=N"]);

  await paste(page, "W:W20:B1,8,16");
  await click(page, "20 11");
  assert.equal(await page.locator("#board .route").count(), 1);
  await click(page, "4");
  assert.match((await moves(page)).join(), /^20x(11x)?4$/);

  await start(page, "backgammon");
  await makeMove(page, clickSomething);
  await press(page, "Double");
  await press(page, "Take");
  await sees(page, "#board .cube + .number", "2");
});

pageTest("a board is flipped, even one that the library draws from one side", async (page) => {
  for (const game of ["chess", "tictactoe"]) {
    await start(page, game);
    const isUpright = async () => (await middle(page, "a1")).y > (await middle(page, "a3")).y;
    assert(await isUpright());
    await press(page, "Flip");
    assert(!(await isUpright()));
  }
  await click(page, "a1");
  assert.deepEqual(await moves(page), ["a1"]);
});

pageTest("moves are animated, unless less motion is asked for", async (page) => {
  await start(page, "chess");
  await page.evaluate(() => {
    new MutationObserver(() => {
      document.body.dataset.animations = String(document.getAnimations().length);
    }).observe(document.querySelector("#moves") ?? document, { childList: true, subtree: true });
  });
  await click(page, "e2 e4");
  assert.equal(await animations(page), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await click(page, "d7 d5");
  assert.equal(await animations(page), 1);
  await click(page, "e4 d5");
  assert.equal(await animations(page), 2);
  assert.equal(await page.locator("#board .piece").count(), 31);
});

pageTest("the page follows the colour scheme", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
});
