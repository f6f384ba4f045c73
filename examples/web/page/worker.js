// Where the bots think, so that the page never waits for them.

import { initSync, think } from "./engine.js";

self.onmessage = (
  /** @type {MessageEvent<{ wasm: WebAssembly.Module, job: string }>} */ { data },
) => {
  try {
    initSync({ module: data.wasm });
    postMessage({ answer: JSON.parse(think(data.job)) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
