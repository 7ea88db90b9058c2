// Does the long work, one job at a time.

import {
  type Asked,
  answerTasks,
  ask,
  type Call,
  describeTasks,
  type Failure,
  type Format,
  initSync,
  type Question,
  review,
  type Setup,
  solve,
} from "#wasm";
import { beginJob, type TableFiles } from "./host";
import { utf8 } from "./utf8";

export type Job =
  | { kind: "call"; asked: Asked; call: Call }
  | { kind: "review"; setup: Setup; moves: string; notation?: string }
  | { kind: "solve"; question: Question }
  | { kind: "answer"; file: Blob; format: Format }
  | { kind: "describe"; file: Blob; format: Format; skip: number; count: number };

export interface Results {
  call: ReturnType<typeof ask>;
  review: ReturnType<typeof review>;
  solve: ReturnType<typeof solve>;
  answer: ReturnType<typeof answerTasks>;
  describe: ReturnType<typeof describeTasks>;
}

export interface Order {
  module: WebAssembly.Module;
  tables: TableFiles | undefined;
  job: Job;
}

export type Ending =
  | { kind: "done"; result: Results[Job["kind"]] }
  /** After an exception that is not one of the library's own failures, its state is in doubt. */
  | { kind: "failed"; failure: Failure; isSound: boolean };

async function work(job: Job): Promise<Results[Job["kind"]]> {
  if (job.kind === "call") return ask(job.asked, job.call);
  if (job.kind === "review") return review(job.setup, job.moves, job.notation ?? "");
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
    const isSound = !(error instanceof Error);
    const failure = isSound ? (error as Failure) : { message: error.message };
    postMessage({ kind: "failed", failure, isSound } satisfies Ending);
  }
});
