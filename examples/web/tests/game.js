// Whole games, and the controls beside the board.

import assert from "node:assert/strict";
import { mainTest, pageTest } from "./browser.js";
import {
  awaitsMove,
  click,
  clickSomething,
  makeMove,
  moves,
  paste,
  position,
  press,
  reload,
  sees,
  start,
} from "./person.js";

mainTest("a game without dice is played to its end, and stepped through", async (page) => {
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
    await page.selectOption("#option-match", "7");
    await page.uncheck("#option-cube");
  }
  await start(page, "backgammon", { variant: "hypergammon", seats: ["person", "medium"], form });
  while (await awaitsMove(page)) await clickSomething(page);
  await sees(page, "#status", /^[XO] wins/);
  assert.match((await moves(page)).at(-1) ?? "", /off/);
  await press(page, "Next game");
  await sees(page, "#notes", "Match to 7 points");
  assert.match(
    (await page.locator("#players .score").allTextContents()).join(),
    /^([123],0|0,[123])$/,
  );
});

mainTest("the last point of a match wins the match", async (page) => {
  await paste(page, "XGID=-A----------------------b-:0:0:1:21:2:1:0:3:10");
  await makeMove(page, clickSomething);
  await sees(page, "#status", "X wins the match 3-1");
  assert.deepEqual(await page.locator("#players .score").allTextContents(), ["3", "1"]);
});

pageTest("ludo names the roll and the colour, and tells who has finished", async (page) => {
  await paste(page, "cross 55,56,56,56/y,y,y,y/y,y,y,y/y,y,y,y 1 1 0 -");
  await sees(page, "#status", "Red to play 1");
  assert.equal(await page.locator("#dice .pip").count(), 1);
  await makeMove(page, clickSomething);
  await sees(page, "#finishers", "Red finishes 1st");
});

mainTest("the form offers what can be chosen, and each game keeps its own", async (page) => {
  await page.click('[data-game="backgammon"]');
  await page.getByLabel("Jacoby rule").check();
  await page.selectOption("#option-match", "5");
  assert.equal(await page.getByLabel("Jacoby rule").count(), 0);
  await page.selectOption("#new-variant", { label: "Nackgammon" });
  assert.equal(await page.inputValue("#option-match"), "5");
  await page.selectOption("#new-seats label:first-child select", "hard");
  await page.selectOption("#new-game", "chess");
  assert.equal(await page.inputValue("#new-seats label:first-child select"), "person");

  await page.selectOption("#new-variant", "chess960");
  const preview = decodeURIComponent((await page.getAttribute("#preview", "src")) ?? "");
  await page.click("#start");
  assert(preview.includes(`data-position="${await position(page)}"`));
});

pageTest("any of three people can resign", async (page) => {
  await start(page, "halma", { variant: "star3" });
  for (const seat of [3, 1]) {
    await page.click("#resign");
    await press(page, `Seat ${seat} resigns`);
  }
  assert.deepEqual(await page.locator(".place").allTextContents(), ["2nd", "1st", "3rd"]);
});

pageTest("a refused move goes with its game, and a solved ending has a verdict", async (page) => {
  await page.fill("#typed", "e5");
  await page.press("#typed", "Enter");
  assert.equal(await page.inputValue("#typed"), "e5");
  await start(page, "tictactoe");
  assert.equal(await page.inputValue("#typed"), "");
  await click(page, "b2 b2");
  await sees(page, "#message", /^b2/);
  await click(page, "b1");
  await sees(page, "#notes", "X wins in 3 moves with best play");
});

pageTest("a hint is drawn, and a draw is declined and then agreed", async (page) => {
  await paste(page, "7k/8/6K1/8/8/8/8/R7 w - - 0 9");
  await press(page, "Hint");
  await sees(page, "#status", "Hint: Ra8#");
  assert.equal(await page.locator("#board .arrow").count(), 1);

  await press(page, "Offer draw");
  await press(page, "Black offers a draw");
  await press(page, "Decline");
  await click(page, "a1 a2");
  await press(page, "Offer draw");
  await press(page, "White offers a draw");
  await press(page, "Accept");
  await sees(page, "#status", "Draw: agreement");
  assert.deepEqual(await page.locator(".place").allTextContents(), ["Draw", "Draw"]);
});

pageTest("a clock runs, and its flag falls", async (page) => {
  await page.clock.install();
  await reload(page);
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
