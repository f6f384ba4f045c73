// Runs a program or a test built for wasm32-unknown-unknown: node run-wasm.mjs FILE [ARGUMENT...]
// A panic is a trap, which ends node with an error.

import { readFileSync, writeSync } from "node:fs";

const programAndArguments = process.argv.slice(2);
const input = Buffer.from(programAndArguments.map((word) => `${word}\n`).join("")).values();

const host = {
  nanoseconds: () => performance.now() * 1e6,
  read_byte: () => input.next().value ?? 0,
  /** @param {number} byte */
  write_byte: (byte) => writeSync(1, Uint8Array.of(byte)),
};

const { instance } = await WebAssembly.instantiate(readFileSync(programAndArguments[0]), { host });
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
