// Whole games, and the controls beside the board.

import assert from "node:assert/strict";
import { pageTest } from "./browser.js";
import {
  awaitsMove,
  click,
  clickSomething,
  moves,
  paste,
  position,
  press,
  sees,
  start,
} from "./person.js";

pageTest("a game without dice is played to its end, and stepped through", async (page) => {
  await start(page, "chess");
  const opening = await position(page);
  await click(page, "f2 f3 e7 e5 g2 g4 d8 h4");
  await sees(page, "#status", "Black wins: checkmate");
  assert.deepEqual(await page.locator(".place").allTextContents(), ["2nd", "1st"]);

  await press(page, "Start of the game");
  assert.equal(await position(page), opening);
  await press(page, "Next move");
  await page.keyboard.press("ArrowRight");
  await sees(page, "#moves [aria-current]", "e5");
  await press(page, "g4");
  await press(page, "Previous move");
  await sees(page, "#moves [aria-current]", "e5");
  await press(page, "Last move");
  await sees(page, "#status", "Black wins");

  await press(page, "Undo");
  assert.deepEqual(await moves(page), ["f3", "e5", "g4"]);
});

pageTest("a game with dice is played to its end, and its match goes on", async (page) => {
  async function form() {
    await page.getByLabel("Match", { exact: true }).fill("7");
    await page.getByLabel("Cube", { exact: true }).uncheck();
  }
  await start(page, "backgammon", { variant: "hypergammon", seats: ["person", "medium"], form });
  while (await awaitsMove(page)) await clickSomething(page);
  await sees(page, "#status", /^[XO] wins/);
  assert.match((await moves(page)).at(-1) ?? "", /off/);
  await press(page, "Next game");
  await sees(page, "#board", /score [123] of 7/);
});

pageTest("the form refuses what the rules do not allow, and seats three", async (page) => {
  await page.click('[data-game="backgammon"]');
  await page.getByLabel("Cube limit").fill("3");
  await sees(page, "#new-error", "`cube-limit` cannot be `3`");
  assert(await page.isDisabled("#start"));
  await press(page, "Cancel");

  const form = async () => void (await page.selectOption("#new-count", "3"));
  await start(page, "halma", { form });
  for (let resignations = 0; resignations < 2; resignations++) {
    await page.click("#resign");
    await page.click("#resign-answers button");
  }
  assert.deepEqual(await page.locator(".place").allTextContents(), ["3rd", "2nd", "1st"]);
});

pageTest("a hint is drawn, and a draw is declined and then agreed", async (page) => {
  await paste(page, "7k/8/6K1/8/8/8/8/R7 w - - 0 1");
  await press(page, "Hint");
  await sees(page, "#status", "Hint: Ra8#");
  assert.equal(await page.locator("#board .arrow").count(), 1);

  await press(page, "Offer draw");
  await press(page, "Decline");
  await click(page, "a1 a2");
  await press(page, "Offer draw");
  await press(page, "Accept");
  await sees(page, "#status", "Draw: agreement");
});

pageTest("a clock runs, and its flag falls", async (page) => {
  await page.clock.install();
  await page.reload();
  await start(page, "tictactoe", { clock: "sudden-death 300" });
  await click(page, "b2 a1");
  await page.clock.fastForward(120_000);
  await sees(page, "#players li:first-child .clock", /^(2:\d\d|3:00)$/);
  await sees(page, "#players li:last-child .clock", "5:00");
  await page.clock.fastForward(180_000);
  await sees(page, "#status", "O wins: time");
});

pageTest("the page answers while a bot thinks, and the bot's old answer is lost", async (page) => {
  // This worker never answers.
  await page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript" }), {
    times: 1,
  });
  await click(page, "e2 e4");
  await sees(page, "#status", "Black is thinking");
  await press(page, "Undo");
  await click(page, "d2 d4");
  await sees(page, "#status", "White to move");
  const played = await moves(page);
  assert(played.length === 2 && played[0] === "d4");
});

pageTest("a worker that dies gives a message, and can be tried again", async (page) => {
  await page.route("**/worker.js", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await click(page, "e2 e4");
  await sees(page, "#message", "The bot has stopped");
  await press(page, "Try again");
  await sees(page, "#status", "White to move");
  assert.equal((await moves(page)).length, 2);
});
