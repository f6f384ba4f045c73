// No game that a person has played is ever replaced.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mainTest, pageTest, url } from "./browser.js";
import {
  click,
  clickSomething,
  makeMove,
  moves,
  myGames,
  openMyGame,
  position,
  press,
  reload,
  sees,
  shareLink,
  start,
} from "./person.js";

/** @type {{ stored: string, position: string }[]} */
const RELEASED = readFileSync(
  new URL("../engine/tests/data/version-0.1.1.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

mainTest("a link and a new game leave the visitor's own game in the list", async (page) => {
  await start(page, "tictactoe");
  await click(page, "b2");
  const link = await shareLink(page);
  await click(page, "a1");
  await start(page, "checkers");
  await start(page, "chess");
  await click(page, "e2 e4");
  for (let visits = 0; visits < 2; visits++) {
    await page.goto("about:blank");
    await page.goto(link);
    await sees(page, "#message", "is in My games");
  }
  assert.deepEqual(await moves(page), ["b2"]);
  assert.deepEqual(await myGames(page), [
    "X – O · In play · 1 move",
    "White – Black · In play · 1 move",
    "X – O · In play · 2 moves",
  ]);
  await openMyGame(page, "Chess");
  assert.deepEqual(await moves(page), ["e4"]);
});

mainTest("an older tab does not write over a newer game", async (page) => {
  await start(page, "chess", { clock: "sudden-death 1800" });
  await click(page, "e2 e4 e7 e5");
  const newer = await page.context().newPage();
  await newer.goto(url);
  await sees(newer, "#moves", "e5");
  await click(newer, "g1 f3 b8 c6");

  await page.bringToFront();
  await press(page, "Flip");
  assert.deepEqual(await myGames(page), ["White – Black · In play · 4 moves"]);
  await click(page, "d2 d4");
  await sees(page, "#message", "went on in another tab");
  assert.equal((await myGames(page)).length, 2);
  await reload(newer);
  await sees(newer, "#moves", "Nc6");
});

mainTest("the storage of version 0.1.1 opens: the tab's own game, and the latest", async (page) => {
  const [own, latest] = RELEASED;
  assert(own && latest);
  await page.evaluate(
    ([own, latest]) => {
      sessionStorage.setItem(`board-games ${location.pathname}`, own);
      localStorage.setItem(`board-games ${location.pathname}`, latest);
    },
    /** @type {const} */ ([own.stored, latest.stored]),
  );
  await reload(page);
  await sees(page, "#title", "Backgammon");
  assert.equal(await position(page), own.position);
  await reload(page);
  await sees(page, "#title", "Backgammon");
  assert.equal((await myGames(page)).length, 2);
  await openMyGame(page, "An earlier game");
  assert.equal(await position(page), latest.position);
});

mainTest("the second click of a double click answers nothing", async (page) => {
  await start(page, "backgammon");
  await makeMove(page, clickSomething);
  await page.getByRole("button", { name: "Double", exact: true }).dblclick({ delay: 30 });
  // A system may allow a long time for the second click.
  const drop = page.getByRole("button", { name: "Drop" });
  await drop.click({ trial: true });
  await drop.dispatchEvent("click", { detail: 2 });
  assert.equal((await moves(page)).at(-1), "double");
  // Two taps are two first clicks.
  await page.evaluate(() => {
    const tap = () =>
      document
        .querySelector("#choices :last-child")
        ?.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
    document.getElementById("undo")?.click();
    document.querySelector("#choices :last-child")?.removeAttribute("aria-disabled");
    tap();
    tap();
  });
  await sees(page, "#status", /[XO] doubles to 2. [XO] to take or drop/);
  assert.equal((await moves(page)).at(-1), "double");
  await press(page, "Drop");
  await sees(page, "#status", "wins 1 point");
});

pageTest("a game is deleted only when the person confirms it", async (page) => {
  await start(page, "tictactoe");
  await click(page, "b2");
  await start(page, "chess");
  await press(page, "My games");
  await press(page, "Delete Tic-tac-toe");
  await press(page, "Cancel");
  await press(page, "Delete Tic-tac-toe");
  await press(page, "Delete for good");
  assert.equal(await page.locator("#kept-list li").count(), 0);
});

pageTest("a damaged stored game gives a message, and is not written over", async (page) => {
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage.setItem(key, '{"game":');
  });
  await reload(page);
  await sees(page, "#message", "The stored game cannot be opened");
  await click(page, "e2 e4");
  await reload(page);
  await sees(page, "#moves", "e4");
  assert((await page.evaluate(() => Object.values(localStorage))).includes('{"game":'));
});

pageTest("a browser that cannot store says so, and keeps the games for the visit", async (page) => {
  await page.addInitScript("Storage.prototype.setItem = () => { throw new Error('it is full') }");
  await reload(page);
  await click(page, "e2 e4");
  await sees(page, "#message", "cannot keep this game: it is full");
  await start(page, "tictactoe");
  await openMyGame(page, "Chess");
  await sees(page, "#moves", "e4");
});
