// Files, links and storage.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { mainTest, pageTest, url } from "./browser.js";
import {
  click,
  clickSomething,
  makeMove,
  moves,
  myGames,
  paste,
  position,
  press,
  reload,
  sees,
  shareLink,
  start,
} from "./person.js";

const MARKUP = "<img src=x id=injected>";
const RELEASED_LINK =
  "eNp1kcFugzAMhl8F-cwEAUIJx14rVW2v01QFY1oEDZQEpqnquy9AOu1S52LH1uff9gMu8kaQP2CiQdedgjzy3R_glbQGH7SRg7HxoIp7U6gh6J0FmXsHZ8Fpvz3utvuT9-3tjs3d-_BCj80IMqZWFw3555cPfadrszT7z2QvZtTzIDnEjsvecSPLpYmUOWM3KrMoX-K5C4TerZvIo8RWsdVHDra5G_TMzq9iNbatD63UlnSV6kILyk6PjR5vVmQVl1kpkadlGXImCJ4-NPRjM0JsBCUYEzEhUl4JQkxLlGkRC54ULESWISsqyUKOnEWIsSSeFZTxstgwXFcz9vMFNMlVem8V2uX4L8eKVvYibnmTHGo5j7vKrtq676mEvJKtJh-u4zDUf_Hz-QsQWJgV";

/**
 * @param {Page} page
 * @param {string} name
 * @param {Buffer} buffer
 */
async function upload(page, name, buffer) {
  if (!(await page.isVisible("#open"))) await page.click("#show-open");
  await page.setInputFiles("#open-file", { name, mimeType: "text/plain", buffer });
}

mainTest("a game survives a reload and a link, with its dice", async (page) => {
  await start(page, "backgammon");
  await makeMove(page, clickSomething);
  const played = await moves(page);
  const link = await shareLink(page);
  await reload(page);
  await press(page, "Roll");
  const rolled = await position(page);
  await start(page, "tictactoe");

  const other = await page.context().newPage();
  await other.goto(link);
  await press(other, "Roll");
  assert.deepEqual(await moves(other), played);
  assert.equal(await position(other), rolled);
  assert.equal(await other.evaluate(() => location.href), url);

  await reload(page);
  await sees(page, "#title", "Tic-tac-toe");
});

mainTest("a link of version 0.1.1 opens", async (page) => {
  await page.goto(`${url}#game=${RELEASED_LINK}`);
  await sees(page, "#moves", "c5");
  assert.deepEqual(await moves(page), ["e4", "c5"]);
});

pageTest("a file's clocks wait, and its game is played on from the middle", async (page) => {
  await page.clock.install();
  await reload(page);
  await paste(page, '[White "Ann"]\n[TimeControl "60"]\n\n1. e4 {[%clk 0:00:05]} e5 2. Nf3 *');
  await page.clock.fastForward(120_000);
  await sees(page, "#notes", "The clocks start with the next move");
  await press(page, "e4");
  await press(page, "Play on from here");
  await click(page, "c7 c5");
  await sees(page, "#notes", "Sicilian Defense");
  assert.deepEqual(await myGames(page), [
    "Ann – Black · In play · 2 moves",
    "Ann – Black · In play · 3 moves",
  ]);
});

pageTest("a file that names no variant is opened as the one chosen", async (page) => {
  await page.click("#show-open");
  await page.selectOption("#open-game", "draughts");
  await page.selectOption("#open-variant", "italian");
  await upload(page, "partita.pdn", Buffer.from("1. 22-18 11-15 *"));
  await sees(page, "#variant", "Italian");
  assert.deepEqual(await moves(page), ["22-18", "11-15"]);
});

pageTest("each format is downloaded and opened again", async (page) => {
  const formats = { chess: "pgn", draughts: "pdn", backgammon: "mat", halma: "json" };
  for (const [game, extension] of Object.entries(formats)) {
    await start(page, game);
    await makeMove(page, clickSomething);
    const played = await moves(page);
    await press(page, "Share");
    const waiting = page.waitForEvent("download");
    await press(page, `Download .${extension}`);
    const download = await waiting;
    assert.equal(download.suggestedFilename(), `${game}.${extension}`);
    await press(page, "Close");

    await paste(page, ".../.../...");
    await upload(page, download.suggestedFilename(), readFileSync(await download.path()));
    await page.waitForSelector(`#board svg.${game}`);
    assert.deepEqual(await moves(page), played);
  }
});

pageTest("one of several games is picked, and its text stays text", async (page) => {
  const file = `[White "Ann"]\r\n\r\n1. e5 *\r\n\r\n[White "Zoë"]\r\n[Black "${MARKUP}"]\r\n\r\n1. d4 *\r\n`;
  await upload(page, "games.pgn", Buffer.from(file, "latin1"));
  await sees(page, "#open-list", `2. Zoë – ${MARKUP}`);
  await page.click("#open-submit");
  await sees(page, "#open-error", "Game 1, line 3, at `e5`");
  await page.selectOption("#open-list", { index: 1 });
  await page.click("#open-submit");
  assert.deepEqual(await moves(page), ["d4"]);
  await sees(page, "#players", MARKUP);
  assert.equal(await page.locator("#injected").count(), 0);
});

pageTest("bad input gets the library's message, and the game is kept", async (page) => {
  await start(page, "chess");
  await click(page, "e2 e4");

  await paste(page, "8/8/8/8/8/8/8/8 w - - 0 1");
  await sees(page, "#open-error", "White has 0 kings");
  await upload(page, "big.pgn", Buffer.alloc(3_000_000, " "));
  await sees(page, "#open-error", "larger than the limit of 2 MB");
  await upload(page, "games.pgn.gz", gzipSync("1. e4 *"));
  await sees(page, "#open-error", "compressed with gzip");
  await press(page, "Cancel");

  const pack = (/** @type {string} */ text) => deflateSync(text).toString("base64url");
  /** @type {[string, string][]} */
  const links = [
    [RELEASED_LINK.slice(0, -4), "damaged or cut short"],
    [pack(" ".repeat(200_000_000)), "larger than the limit of 2 MB"],
    ["<script>", "damaged or cut short"],
    [pack(JSON.stringify(MARKUP)), MARKUP],
  ];
  for (const [link, cause] of links) {
    await page.goto(`${url}#game=${link}`);
    await sees(page, "#message", cause);
  }
  assert.equal(await page.locator("#injected").count(), 0);
  assert.deepEqual(await moves(page), ["e4"]);
});
