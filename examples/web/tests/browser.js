// Serves the built page on loopback, under a sub-path, and opens it in headless Chromium.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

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

function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = folders.flatMap((it) => [join(it, "chromium"), join(it, "google-chrome")]);
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(path, "put chromium on the PATH, or name it in the variable CHROMIUM");
  return path;
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  server.close();
});

/**
 * A test on a new page. It fails on any uncaught error or breach of the Content-Security-Policy.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
export function pageTest(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    /** @type {string[]} */
    const errors = [];
    context.on("weberror", (event) => errors.push(event.error().message));
    context.on("console", (line) => {
      if (line.text().includes("Content Security Policy")) errors.push(line.text());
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
