// The task files of this and earlier visits. A new one never takes the place of an old one.

import type { Format } from "#wasm";
import { newId, Saved, SavedMap } from "../saved";

export interface Input {
  id: string;
  name: string;
  /** Text that was typed, or the bytes of a file or a long paste. */
  content: string | Blob;
  /** The fields as they were when it arrived, or was last answered. */
  format: Format;
  isAnswered: boolean;
  changedAt: number;
}

/** The oldest inputs are forgotten beyond these. */
const MOST_INPUTS = 12;
const MOST_BYTES = 512 << 20;

export function sizeOf({ content }: Input): number {
  return typeof content === "string" ? content.length : content.size;
}

export function newInput(name: string, content: string | Blob, format: Format): Input {
  return { id: newId(), name, content, format, isAnswered: false, changedAt: Date.now() };
}

export function isSameFormat(a: Format, b: Format): boolean {
  return a.size === b.size && a.tiles === b.tiles && a.blanks === b.blanks && a.metric === b.metric;
}

export class Inputs {
  private readonly all = new SavedMap<Input>("inputs");
  /** The tab's input, or the id of one with bytes. A reload may cut off a write to `all`. */
  private readonly own = new Saved<Input | string>("sessionStorage", "input");
  /** The id of the input that any tab last showed. An empty input has an id, but is not stored. */
  private readonly last = new Saved<string>("localStorage", "last input");

  /** The input that this tab had before it was reloaded, or else the one last shown. */
  async restore(): Promise<Input | undefined> {
    await this.all.loaded;
    const own = this.own.get() ?? this.last.get() ?? this.latestFirst()[0];
    return typeof own === "string" ? this.all.values.get(own) : own;
  }

  /** Saves `input` as the tab's own, and gives all that are stored, the latest first. */
  keep(input: Input): Input[] {
    this.own.set(typeof input.content === "string" ? input : input.id);
    this.last.set(input.id);
    if (sizeOf(input) > 0) this.all.set(input.id, input);
    const others: Input[] = [];
    let bytes = sizeOf(input);
    for (const other of this.latestFirst().filter(({ id }) => id !== input.id)) {
      bytes += sizeOf(other);
      const isRepeat = others.some(
        ({ content, format }) => content === other.content && isSameFormat(format, other.format),
      );
      if (isRepeat || others.length >= MOST_INPUTS || bytes > MOST_BYTES) this.forget(other);
      else others.push(other);
    }
    return this.latestFirst();
  }

  forget({ id }: Input): void {
    this.all.delete(id);
  }

  forgetAll(): void {
    this.all.clear();
  }

  private latestFirst(): Input[] {
    return [...this.all.values.values()].sort((a, b) => b.changedAt - a.changedAt);
  }
}
