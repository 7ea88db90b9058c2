// A worker that does one job at a time, for the page and for the package alike.
//
// A worker that is searching cannot hear a message, so aborting ends it. The next job starts
// another, which gets the tables that were finished.

import type { Update } from "#wasm";
import { errorOf } from "./errors";
import type { BuiltTable, TableFiles } from "./host";
import type { Ending, Job, Order, Results } from "./worker";

/** What a browser's workers and those of Node.js have in common. */
export interface Link {
  send(order: Order): void;
  listen(hear: (message: Message) => void, fail: (error: Error) => void): void;
  /** Only a worker with a job may keep a program from ending. */
  setBusy(isBusy: boolean): void;
  end(): void;
}

export type Message = Update | BuiltTable | Ending;

/** Keeps table files beyond the life of a worker. */
export interface TableStore {
  /** The files for a worker's next job, or nothing to leave it those that it has. */
  all(isFirstJob: boolean): Promise<TableFiles | undefined>;
  add(name: string, file: ArrayBuffer): void;
}

/** What all workers share. */
export interface Shared {
  module: WebAssembly.Module;
  tables: TableStore;
}

export class Thread {
  private link: Link | undefined;

  constructor(
    private readonly start: () => Link,
    private readonly shared: Shared,
  ) {}

  /** Does a job, once the last one has ended. An exception from `onUpdate` ends it too. */
  run<J extends Job>(
    job: J,
    signal: AbortSignal | undefined,
    onUpdate: (update: Update) => void,
  ): Promise<Results[J["kind"]]> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const { module, tables } = this.shared;
      const isFirstJob = !this.link;
      this.link ??= this.start();
      const { link } = this;
      let isRunning = true;
      const finish = (): void => {
        isRunning = false;
        signal?.removeEventListener("abort", abort);
        link.setBusy(false);
      };
      const end = (why: unknown): void => {
        if (this.link === link) this.link = undefined;
        finish();
        link.end();
        reject(why);
      };
      const abort = (): void => end(signal?.reason);
      const hear = (message: Message): void => {
        if (message.kind === "table") tables.add(message.name, message.file);
        else if (!isRunning) return;
        else if (message.kind === "done") {
          finish();
          resolve(message.result as Results[J["kind"]]);
        } else if (message.kind === "failed") {
          finish();
          (message.isSound ? reject : end)(errorOf(message.failure));
        } else {
          try {
            onUpdate(message);
          } catch (error) {
            end(error);
          }
        }
      };
      signal?.addEventListener("abort", abort);
      link.listen(hear, end);
      link.setBusy(true);
      tables
        .all(isFirstJob)
        .then((tables) => link.send({ module, tables, job }))
        .catch(end);
    });
  }
}
