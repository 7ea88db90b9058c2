// A worker, with a line that shows its progress and a button that cancels it.
//
// A worker that is searching cannot hear a message, so cancelling ends it. The next job starts
// another, which gets the tables that were finished.

import type { Update } from "#wasm";
import type { BuiltTable } from "../library/host";
import type { Ending, Job, Order, Results } from "../library/worker";
import { fill, find } from "./dom";
import type { Tables } from "./tables";
import { counted } from "./words";

/** The bundle of `worker/main.ts`, which `bundle.ts` puts here. */
declare const WORKER_SOURCE: string;

/** How a job ends without a result: the user stopped it, or a newer job took its place. */
export type Stopped = "cancelled" | "replaced";

/** What all workers share. */
export interface Library {
  module: WebAssembly.Module;
  tables: Tables;
}

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
/** A worker is slow to start, so the first starts while the library is still loading. */
const early = [startWorker()];

function startWorker(): Worker {
  const worker = new Worker(script);
  worker.onerror = () => early.pop();
  return worker;
}

export class Engine {
  private worker: Worker | undefined;
  private stopJob: ((why: Stopped) => void) | undefined;
  private isHopeless = false;
  private readonly bar: HTMLProgressElement;
  private readonly text: HTMLElement;

  constructor(
    private readonly activity: HTMLElement,
    private readonly library: Library,
  ) {
    fill(activity, "activity");
    activity.hidden = true;
    this.bar = find(activity, "progress", HTMLProgressElement);
    this.text = find(activity, "span", HTMLElement);
    find(activity, "button", HTMLElement).addEventListener("click", () => this.stop("cancelled"));
  }

  get isBusy(): boolean {
    return this.stopJob !== undefined;
  }

  /** Starts a job, in place of any that is running. */
  run<J extends Job>(job: J): Promise<Results[J["kind"]] | Stopped> {
    this.stop("replaced");
    this.worker ??= early.pop() ?? startWorker();
    const { worker } = this;
    const { module, tables } = this.library;
    this.isHopeless = false;
    this.display("Working", undefined);
    this.activity.hidden = false;
    return new Promise((resolve, reject) => {
      const fail = (why: string): void => {
        this.retire();
        reject(new Error(why));
      };
      this.stopJob = resolve;
      worker.onerror = () => fail("The solver could not be started.");
      worker.onmessage = ({ data }: MessageEvent<Update | BuiltTable | Ending>) => {
        if (data.kind === "table") return tables.add(data.name, data.file);
        if (worker !== this.worker) return;
        if (data.kind === "failed") return fail(data.why);
        if (data.kind !== "done") return this.update(data);
        this.rest();
        resolve(data.result as Results[J["kind"]]);
      };
      void tables
        .all()
        .then((tables) => worker.postMessage({ module, tables, job } satisfies Order));
    });
  }

  /** Ends the job that is running, if one is. */
  stop(why: Stopped): void {
    if (!this.stopJob) return;
    this.stopJob(why);
    this.retire();
  }

  private update(update: Update): void {
    if (update.kind === "hopeless") {
      this.isHopeless = true;
    } else if (update.kind === "building") {
      this.display("Building a table", update.fraction);
    } else if (update.kind === "answering") {
      this.display(`${counted(update.done, "task")} answered`, update.fraction);
    } else {
      const state = `At least ${counted(update.bound, "move")}; ${counted(update.nodes, "node")}`;
      const warning = this.isHopeless ? ". A proof is out of reach: try the fast solver." : "";
      this.display(state + warning, update.fraction);
    }
  }

  private display(text: string, fraction: number | undefined): void {
    this.text.textContent = text;
    if (fraction === undefined) this.bar.removeAttribute("value");
    else this.bar.value = fraction;
  }

  private rest(): void {
    this.stopJob = undefined;
    this.activity.hidden = true;
    // After the result has been shown.
    setTimeout(() => this.library.tables.save());
  }

  private retire(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.rest();
  }
}
