// Starts a worker in a browser. Its script is a string, so no bundler has a file to look for.

import type { Link } from "../thread";

/** The bundle of `worker.ts`, which `bundle.ts` and `pack.ts` put here. */
declare const WORKER_SOURCE: string;

let script: string | undefined;

export function startWorker(): Link {
  script ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(script);
  // A worker that is started ahead of its first job may fail before anyone listens.
  let hasFailed = false;
  worker.addEventListener("error", () => {
    hasFailed = true;
  });
  return {
    send: (order) => worker.postMessage(order),
    listen(hear, fail) {
      const onError = (): void => fail(new Error("The solver could not be started."));
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = onError;
      if (hasFailed) onError();
    },
    setBusy() {},
    end: () => worker.terminate(),
  };
}
