// What a person does at the page, and sees on it.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";

/**
 * Fills in the form for a new game. People take all seats that are not named.
 * @param {Page} page
 * @param {string} game
 * @param {{ variant?: string, seats?: string[], clock?: string, form?: () => Promise<void> }} choices
 */
export async function start(page, game, { variant, seats = [], clock = "", form } = {}) {
  await page.click(`#games [data-game="${game}"]`);
  if (variant) await page.selectOption("#new-variant", variant);
  await form?.();
  for (const [player, menu] of (await page.locator("#new-seats select").all()).entries()) {
    await menu.selectOption(seats[player] ?? "person");
  }
  await page.selectOption("#new-clock", clock);
  await page.check("#new-hurried");
  await page.click("#start");
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.click("#show-open");
  await page.fill("#open-text", text);
  await page.click("#open-submit");
}

/**
 * @param {Page} page
 * @param {string} cell
 */
export async function middle(page, cell) {
  const box = await page.locator(`#board [data-cell="${cell}"]`).boundingBox();
  assert(box, `there is no cell ${cell}`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * @param {Page} page
 * @param {string} cells parted by spaces
 */
export async function click(page, cells) {
  for (const cell of cells.split(" ")) {
    const { x, y } = await middle(page, cell);
    await page.mouse.click(x, y);
  }
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** @param {Page} page */
export function moves(page) {
  return page.locator("#moves button").allTextContents();
}

/** @param {Page} page */
export function position(page) {
  return page.getAttribute("#board svg", "data-position");
}

/**
 * Waits until an element has this text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export async function sees(page, selector, hasText) {
  try {
    await page.locator(selector, { hasText }).waitFor();
  } catch {
    assert.fail(`${selector} has "${await page.textContent(selector)}", and not ${hasText}`);
  }
}

/**
 * Waits until a person is to move, and returns false if the game ends first.
 * @param {Page} page
 */
export async function awaitsMove(page) {
  await sees(page, "#status", / to (move|play|roll|take)|wins|Draw/);
  return (await page.locator("#status.over").count()) === 0;
}

/**
 * Makes one choice of a move by mouse: a button if there is one, or else an open cell.
 * @param {Page} page
 */
export async function clickSomething(page) {
  const buttons = page.locator("#choices button");
  if ((await buttons.count()) > 0) return buttons.first().click();
  const box = await page.locator("#board .open").first().boundingBox();
  assert(box);
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

/**
 * Repeats `choose` until the move list has grown.
 * @param {Page} page
 * @param {(page: Page) => Promise<void>} choose
 */
export async function makeMove(page, choose) {
  assert(await awaitsMove(page));
  const before = (await moves(page)).length;
  for (let choices = 0; (await moves(page)).length === before; choices++) {
    assert(choices < 20, `no move comes about in ${await position(page)}`);
    await choose(page);
  }
}

/**
 * The line about each game in the list, the latest first.
 * @param {Page} page
 */
export async function myGames(page) {
  await press(page, "My games");
  const summaries = await page.locator("#kept-list .opener span").allTextContents();
  await press(page, "Close");
  return summaries;
}

/**
 * @param {Page} page
 * @param {string} hasText
 */
export async function openMyGame(page, hasText) {
  await press(page, "My games");
  await page.locator("#kept-list .opener", { hasText }).click();
}

/** @param {Page} page */
export async function shareLink(page) {
  await press(page, "Share");
  await page.waitForSelector("#share[open]");
  const link = await page.inputValue("#link");
  await press(page, "Close");
  return link;
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await page.waitForSelector("#board svg");
}
