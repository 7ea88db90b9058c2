// The package's threads. Nothing is loaded or started before the first call.

import { startWorker } from "#start";
import type { Update } from "#wasm";
import { type Shared, type TableStore, Thread } from "./thread";
import type { Job, Results } from "./worker";

const MOST_THREADS = 4;
/** Quick jobs share one thread and its tables. Another starts after a wait of these milliseconds. */
const PATIENCE = 100;
const MOST_TABLE_BYTES = 256 << 20;

/** The tables that a new worker gets. One that is running has its own in memory. */
class RecentTables implements TableStore {
  private readonly files = new Map<string, ArrayBuffer>();

  async all(isFirstJob: boolean): Promise<Map<string, ArrayBuffer> | undefined> {
    return isFirstJob ? this.files : undefined;
  }

  add(name: string, file: ArrayBuffer): void {
    this.files.set(name, file);
    let bytes = 0;
    for (const [name, file] of [...this.files].reverse()) {
      bytes += file.byteLength;
      if (bytes > MOST_TABLE_BYTES) this.files.delete(name);
    }
  }
}

let loading: Promise<Shared> | undefined;
let threads = 0;
let growth: ReturnType<typeof setTimeout> | undefined;
const idle: Thread[] = [];
/** The jobs that wait for a thread, the oldest first. */
const waiting = new Set<(thread: Thread) => void>();

/** The library is text in a module, so that every bundler carries it along unasked. */
async function compile(): Promise<Shared> {
  const { default: text } = await import("./code.js");
  const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const code = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(code).arrayBuffer());
  return { module, tables: new RecentTables() };
}

export function load(): Promise<Shared> {
  loading ??= compile().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Hands idle threads to waiting jobs, and adds a thread if nothing moves for a while. */
function dispatch(shared: Shared): void {
  for (const take of waiting) {
    const thread = idle.pop();
    if (!thread) break;
    waiting.delete(take);
    take(thread);
    clearTimeout(growth);
    growth = undefined;
  }
  if (waiting.size === 0 || threads === MOST_THREADS) return;
  const grow = (): void => {
    growth = undefined;
    if (waiting.size === 0) return;
    threads++;
    idle.push(new Thread(startWorker, shared));
    dispatch(shared);
  };
  growth ??= setTimeout(grow, threads === 0 ? 0 : PATIENCE);
}

function nextThread(shared: Shared, signal: AbortSignal | undefined): Promise<Thread> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const take = (thread: Thread): void => {
      signal?.removeEventListener("abort", leave);
      resolve(thread);
    };
    const leave = (): void => {
      waiting.delete(take);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", leave);
    waiting.add(take);
    dispatch(shared);
  });
}

/** Does a job on the next free thread. */
export async function run<J extends Job>(
  job: J,
  signal: AbortSignal | undefined,
  onUpdate: (update: Update) => void,
): Promise<Results[J["kind"]]> {
  const shared = await load();
  const thread = await nextThread(shared, signal);
  try {
    return await thread.run(job, signal, onUpdate);
  } finally {
    idle.push(thread);
    dispatch(shared);
  }
}
