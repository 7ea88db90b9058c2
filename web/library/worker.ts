// Does the long work, one job at a time.

import { answerTasks, describeTasks, type Format, initSync, type Question, solve } from "#wasm";
import { messageOf } from "../page/words";
import { beginJob } from "./host";
import { utf8 } from "./utf8";

export type Job =
  | { kind: "solve"; question: Question }
  | { kind: "answer"; file: Blob; format: Format }
  | { kind: "describe"; file: Blob; format: Format; skip: number; count: number };

export interface Results {
  solve: ReturnType<typeof solve>;
  answer: ReturnType<typeof answerTasks>;
  describe: ReturnType<typeof describeTasks>;
}

export interface Order {
  module: WebAssembly.Module;
  tables: Map<string, Blob>;
  job: Job;
}

export type Ending =
  { kind: "done"; result: Results[Job["kind"]] } | { kind: "failed"; why: string };

async function work(job: Job): Promise<Results[Job["kind"]]> {
  if (job.kind === "solve") return solve(job.question);
  const file = await utf8(job.file);
  if (job.kind === "answer") return answerTasks(file, job.format);
  return describeTasks(file, job.format, job.skip, job.count);
}

addEventListener("message", async ({ data: { module, tables, job } }: MessageEvent<Order>) => {
  try {
    initSync({ module });
    beginJob(tables);
    postMessage({ kind: "done", result: await work(job) } satisfies Ending);
  } catch (error) {
    postMessage({ kind: "failed", why: messageOf(error) } satisfies Ending);
  }
});
