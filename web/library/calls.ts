// Sends a checked call to a thread, and passes on what it reports.

import type { Asked, Update } from "#wasm";
import type { Arguments } from "./arguments";
import { warnOf } from "./host";
import { run } from "./pool";
import type { Options } from "./types";

const HOPELESS =
  "a proof is out of reach; solve with { fast: true } gives a short solution at once";

export async function ask<T>(asked: Asked, { call, options }: Arguments): Promise<T> {
  const job = { kind: "call", asked, call } as const;
  return (await run(job, options.signal, (update) => passOn(update, options))) as T;
}

function passOn(update: Update, { progress, signal, time_limit, node_limit }: Options): void {
  if (update.kind === "searching") {
    const { bound, nodes, fraction = null } = update;
    progress?.({ kind: "search", lower_bound: bound, nodes, fraction });
  } else if (update.kind === "building") {
    progress?.({ kind: "table", fraction: update.fraction });
  } else if (update.kind === "hopeless" && (signal ?? time_limit ?? node_limit) == null) {
    warnOf({ kind: "warning", text: HOPELESS });
  } else {
    warnOf(update);
  }
}
