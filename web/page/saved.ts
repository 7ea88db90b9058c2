// What the page keeps in the browser. A browser may refuse any of it, and the page works on.

import { clear, createStore, del, entries, set, type UseStore } from "idb-keyval";

export function newId(): string {
  return Math.random().toString(36).slice(2);
}

/** A small value, kept for the tab or for good. */
export class Saved<T> {
  constructor(
    private readonly area: "sessionStorage" | "localStorage",
    private readonly name: string,
  ) {}

  get(): T | undefined {
    try {
      return JSON.parse(window[this.area].getItem(this.key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(value: T | undefined): void {
    try {
      if (value === undefined) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, JSON.stringify(value));
    } catch {}
  }

  private get key(): string {
    return `slidetab ${this.name}`;
  }
}

/** A map of large values, with a copy in IndexedDB. */
export class SavedMap<T> {
  readonly values = new Map<string, T>();
  /** Resolves once `values` has those of earlier visits. */
  readonly loaded: Promise<void>;
  private readonly store: UseStore;
  /** Opening a database that has yet to be made would delay a first visit. */
  private readonly isUsed: Saved<true>;

  constructor(name: string) {
    this.store = createStore(`slidetab ${name}`, name);
    this.isUsed = new Saved("localStorage", `has ${name}`);
    this.loaded = quietly(async () => {
      if (!this.isUsed.get()) return;
      for (const [key, value] of await entries<string, T>(this.store)) this.values.set(key, value);
    });
  }

  set(key: string, value: T): void {
    this.values.set(key, value);
    this.isUsed.set(true);
    void quietly(() => set(key, value, this.store));
  }

  delete(key: string): void {
    this.values.delete(key);
    void quietly(() => del(key, this.store));
  }

  clear(): void {
    this.values.clear();
    void quietly(() => clear(this.store));
  }
}

async function quietly(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch {}
}
