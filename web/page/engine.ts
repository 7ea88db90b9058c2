// One of the library's threads, with a line that shows its progress and a button that cancels it.

import type { Update } from "#wasm";
import { startWorker } from "../library/start/browser";
import { type Shared, Thread } from "../library/thread";
import type { Job, Results } from "../library/worker";
import { fill, find } from "./dom";
import type { Tables } from "./tables";
import { counted } from "./words";

/** How a job ends without a result: the user stopped it, or a newer job took its place. */
export type Stopped = "cancelled" | "replaced";

export interface Library extends Shared {
  tables: Tables;
}

/** A worker is slow to start, so the first starts while the library is still loading. */
const early = [startWorker()];

export class Engine {
  private readonly thread: Thread;
  private running: AbortController | undefined;
  private isHopeless = false;
  private readonly bar: HTMLProgressElement;
  private readonly text: HTMLElement;

  constructor(
    private readonly activity: HTMLElement,
    private readonly library: Library,
  ) {
    this.thread = new Thread(() => early.pop() ?? startWorker(), library);
    fill(activity, "activity");
    activity.hidden = true;
    this.bar = find(activity, "progress", HTMLProgressElement);
    this.text = find(activity, "span", HTMLElement);
    find(activity, "button", HTMLElement).addEventListener("click", () => this.stop("cancelled"));
  }

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  /** Starts a job, in place of any that is running. */
  async run<J extends Job>(
    job: J,
    onUpdate?: (update: Update) => void,
  ): Promise<Results[J["kind"]] | Stopped> {
    this.stop("replaced");
    this.running = new AbortController();
    const { signal } = this.running;
    this.isHopeless = false;
    this.display("Working", undefined);
    this.activity.hidden = false;
    try {
      return await this.thread.run(job, signal, (update) => {
        this.update(update);
        onUpdate?.(update);
      });
    } catch (error) {
      if (signal.aborted) return signal.reason;
      throw error;
    } finally {
      if (!signal.aborted) this.rest();
    }
  }

  /** Ends the job that is running, if one is. */
  stop(why: Stopped): void {
    if (!this.running) return;
    this.running.abort(why);
    this.rest();
  }

  private update(update: Update): void {
    if (update.kind === "hopeless") {
      this.isHopeless = true;
    } else if (update.kind === "building") {
      this.display("Building a table", update.fraction);
    } else if (update.kind === "answering") {
      this.display(`${counted(update.done, "task")} answered`, update.fraction);
    } else if (update.kind === "searching") {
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
    this.running = undefined;
    this.activity.hidden = true;
    // After the result has been shown.
    setTimeout(() => this.library.tables.save());
  }
}
