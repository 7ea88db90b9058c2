// What the library calls while it works. A busy worker hears nothing, but it can still speak.

import type { Update } from "#wasm";

/** Only workers have it, so the types of a page lack it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

export interface BuiltTable {
  kind: "table";
  name: string;
  file: ArrayBuffer;
}

/** Node.js cannot read a `Blob` without waiting, so the package keeps plain buffers. */
export type TableFiles = Map<string, Blob | ArrayBuffer>;

/** In milliseconds. */
const UPDATE_INTERVAL = 100;

/** Undefined outside a worker. */
let nextUpdate: number | undefined;
let tables: TableFiles = new Map();

/** Takes the files that its owner has at the start of a job. */
export function beginJob(files = tables): void {
  nextUpdate = performance.now() + 2 * UPDATE_INTERVAL;
  tables = files;
}

export function hasTable(name: string): boolean {
  return tables.has(name);
}

export function loadTable(name: string): Uint8Array | undefined {
  const file = tables.get(name);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  try {
    return file && new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  } catch {
    // The browser has evicted it.
    return undefined;
  }
}

/** The owner does the saving, since this worker may be ended at any moment. */
export function saveTable(name: string, bytes: Uint8Array): void {
  const file = bytes.slice().buffer;
  postMessage({ kind: "table", name, file } satisfies BuiltTable, { transfer: [file] });
}

export function warnOf(update: Update): void {
  if (update.kind === "warning") console.warn(`slidetab: ${update.text}`);
}

/** Each update costs the page a frame, so they are rationed. Warnings and answers come only once. */
export function postUpdate(update: Update): void {
  const now = performance.now();
  if (nextUpdate === undefined) {
    warnOf(update);
  } else if (now >= nextUpdate || !["searching", "building"].includes(update.kind)) {
    nextUpdate = now + UPDATE_INTERVAL;
    postMessage(update);
  }
}
