// Starts a worker in Node.js.

import { Worker } from "node:worker_threads";
import type { Link } from "../thread";

/** The bundle of `worker.ts`, which `pack.ts` puts here. */
declare const WORKER_SOURCE: string;

/** Gives the worker the two functions that it would have in a browser. */
const PRELUDE = `{
  const { parentPort } = require("node:worker_threads");
  globalThis.addEventListener = parentPort.addEventListener.bind(parentPort);
  globalThis.postMessage = (message, options) => parentPort.postMessage(message, options?.transfer);
}`;

export function startWorker(): Link {
  // The program's own flags, such as --input-type, are not meant for this script.
  const worker = new Worker(PRELUDE + WORKER_SOURCE, { eval: true, execArgv: [] });
  return {
    send: (order) => worker.postMessage(order),
    listen(hear, fail) {
      worker.removeAllListeners("message").on("message", hear);
      worker.removeAllListeners("error").on("error", fail);
    },
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}
