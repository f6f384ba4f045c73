// Keeping a worker at the job that the screen names.

/** @import { Job, WorkerReply } from "./types.js" */
import { byId, make } from "./dom.js";
import { attempt, onScreen, screen, tell, wasm } from "./session.js";

/** @type {Worker | null} */
let worker = null;
let isBusy = false;

/** @type {string | undefined} */
let wanted;
let pause = 0;

/** A search cannot be interrupted, so its worker is ended and the next job gets a new one. */
function endWorker() {
  worker?.terminate();
  worker = null;
  isBusy = false;
}

/** @param {string} why */
function fail(why) {
  endWorker();
  tell(`The bot has stopped: ${why}. `);
  function onclick() {
    tell("");
    restart();
  }
  byId("message", HTMLElement).append(make("button", { onclick }, "Try again"));
}

/** @param {Job} job */
function start(job) {
  const due = performance.now() + job.pause_ms;
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message || "its script could not be loaded");
  worker.onmessage = (/** @type {MessageEvent<WorkerReply>} */ { data }) => {
    isBusy = false;
    if ("error" in data) {
      fail(data.error);
      return;
    }
    pause = window.setTimeout(() => {
      const refusal = attempt({ answer: [job.text, data.answer] });
      if (refusal !== null) fail(refusal);
    }, due - performance.now());
  };
  isBusy = true;
  worker.postMessage({ wasm, job: job.text });
}

function restart() {
  clearTimeout(pause);
  if (isBusy) endWorker();
  wanted = screen.job?.text;
  if (screen.job) start(screen.job);
}

onScreen(() => {
  if (screen.job?.text !== wanted) restart();
});
