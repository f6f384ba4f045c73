// Serves the built page on loopback, under a sub-path, and opens it in headless Chromium and Firefox.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const FOLDER = "/some/folder/";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** The built files, by name. */
const files = new Map(readdirSync(DIST).map((name) => [name, readFileSync(join(DIST, name))]));

const server = createServer((request, response) => {
  const path = request.url ?? "";
  const name = path.slice(FOLDER.length) || "index.html";
  const contents = path.startsWith(FOLDER) ? files.get(name) : undefined;
  const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
  response.writeHead(contents ? 200 : 404, { "Content-Type": type }).end(contents);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
const address = server.address();
assert(typeof address === "object" && address !== null);

export const url = `http://127.0.0.1:${address.port}${FOLDER}`;

/**
 * @param {string} variable the environment variable that may name the program
 * @param {string[]} names
 */
function find(variable, names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert(path, `put ${names[0]} on the PATH, or name it in the variable ${variable}`);
  return path;
}

const [inChromium, inFirefox] = await Promise.all([
  chromium.launch({
    executablePath: find("CHROMIUM", ["chromium", "google-chrome"]),
    args: ["--disable-gpu", "--disable-quic"],
  }),
  // This channel drives an ordinary Firefox, by WebDriver BiDi.
  // Playwright 1.66 sends a command that Firefox 153 ESR lacks, so package.json holds it back.
  firefox.launch({
    executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
    channel: "moz-firefox",
  }),
]);

after(async () => {
  await Promise.all([inChromium.close(), inFirefox.close()]);
  server.close();
});

/**
 * A test in Chromium.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
export function pageTest(name, body, options = {}) {
  testIn(inChromium, name, body, { reducedMotion: "reduce", ...options });
}

/**
 * A test in both browsers.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 */
export function mainTest(name, body) {
  pageTest(name, body);
  testIn(inFirefox, `${name} (Firefox)`, body, {});
}

/**
 * A test on a new page. It fails on any uncaught error or breach of the Content-Security-Policy.
 * @param {Browser} browser
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
function testIn(browser, name, body, options) {
  test(name, async () => {
    const context = await browser.newContext(options);
    /** @type {string[]} */
    const errors = [];
    context.on("weberror", (event) => errors.push(event.error().message));
    context.on("console", (line) => {
      if (/Content.Security.Policy/.test(line.text())) errors.push(line.text());
    });
    // The same dice on every run.
    await context.addInitScript("crypto.getRandomValues = (bytes) => bytes.fill(7)");
    try {
      const page = await context.newPage();
      await page.goto(url);
      await page.waitForSelector("#board svg");
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}
