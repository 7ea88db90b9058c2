// Does the long work, one job at a time. The library posts its own updates on the way.

import {
  type Answers,
  answerTasks,
  initSync,
  type Question,
  type Report,
  solve,
} from "./wasm/slidetab";
import { messageOf } from "./words";

export type Job =
  | { kind: "solve"; question: Question }
  | { kind: "tasks"; file: Blob; skip: number; count: number };

export type Ending = { kind: "done"; result: Report | Answers } | { kind: "failed"; why: string };

async function work(job: Job): Promise<Report | Answers> {
  if (job.kind === "solve") return solve(job.question);
  return answerTasks(new Uint8Array(await job.file.arrayBuffer()), job.skip, job.count);
}

addEventListener("message", async ({ data }: MessageEvent<[WebAssembly.Module, Job]>) => {
  const [module, job] = data;
  try {
    initSync({ module });
    postMessage({ kind: "done", result: await work(job) } satisfies Ending);
  } catch (error) {
    postMessage({ kind: "failed", why: messageOf(error) } satisfies Ending);
  }
});
