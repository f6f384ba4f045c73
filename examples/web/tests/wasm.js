// What shrinking the wasm must reach, and what it must not change.

/** @import { Command, Game, Screen, Start } from "../page/types.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as plain from "../dist-plain/engine.js";
import { files } from "./browser.js";

const MOVES = 24;

/** @type {typeof plain} */
const shrunk = await import(new URL("../dist/engine.js", import.meta.url).href);
shrunk.initSync({ module: readFileSync(new URL("../dist/engine_bg.wasm", import.meta.url)) });
plain.initSync({ module: readFileSync(new URL("../dist-plain/engine_bg.wasm", import.meta.url)) });

/**
 * All that an engine says while bots begin a game, and while that is downloaded and opened again.
 * @param {typeof plain} wasm
 * @param {Start} start
 * @param {number} players
 */
function transcript(wasm, start, players) {
  const engine = new wasm.Engine(new Uint8Array(32), 0);
  /** @type {unknown[]} */
  const said = [];
  const note = (/** @type {() => unknown} */ call) => {
    try {
      said.push(call());
    } catch (refusal) {
      assert.equal(typeof refusal, "string", `${refusal}`);
      said.push(refusal);
    }
  };
  const send = (/** @type {Command} */ command) => engine.send(JSON.stringify(command), 0);
  /** @returns {Screen} */
  const screen = () => JSON.parse(engine.screen(0));

  const seats = Array(players).fill("easy");
  send({ new: { start, settings: ["sudden-death 60"], seats, hurried: true } });
  for (let moves = 0, { job } = screen(); job && moves < MOVES; moves++, { job } = screen()) {
    said.push(send({ answer: [job.text, JSON.parse(wasm.think(job.text))] }), screen());
  }
  for (let player = 0; player < players; player++) send({ seat: [player, "person"] });
  for (const cell of screen().board.liftable) {
    note(() => send({ lift: cell }));
    note(() => send({ drop: screen().board.open[0] ?? "a1" }));
    note(() => send("cancel"));
  }
  for (const extension of screen().downloads) {
    note(() => {
      const file = engine.download(extension);
      engine.open("", new TextEncoder().encode(file), "", 0, 0);
      return [file, engine.stored(0)];
    });
  }
  return said;
}

test("the whole page is under 500 kB gzipped", (context) => {
  const bytes = [...files.values()].reduce((sum, contents) => sum + gzipSync(contents).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert(bytes < 500_000, `it has ${bytes} bytes`);
});

test("the shrunk wasm plays every variant as the plain one does", () => {
  /** @type {Game[]} */
  const games = JSON.parse(shrunk.games());
  assert.equal(games.length, 7);
  for (const game of games) {
    for (const { name, players } of game.variants) {
      const start = { game: game.name, variant: name };
      const said = transcript(shrunk, start, players);
      assert(said.length > 10, name);
      assert.deepEqual(said, transcript(plain, start, players), name);
    }
  }
});
