// The task files of this and earlier visits. A new one never takes the place of an old one.

import type { Format } from "#wasm";
import { Saved, SavedMap } from "../saved";

export interface Input {
  id: string;
  name: string;
  /** Text that was typed, or the bytes of a file or a long paste. */
  content: string | Blob;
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
  const id = Math.random().toString(36).slice(2);
  return { id, name, content, format, isAnswered: false, changedAt: Date.now() };
}

export class Inputs {
  private readonly all = new SavedMap<Input>("inputs");
  /** The tab's input, or the id of one with bytes. A reload may cut off a write to `all`. */
  private readonly own = new Saved<Input | string>("sessionStorage", "input");

  /** The input that this tab had before it was reloaded, or else the latest. */
  async restore(): Promise<Input | undefined> {
    await this.all.loaded;
    const own = this.own.get();
    return typeof own === "string" ? this.all.values.get(own) : (own ?? this.latestFirst()[0]);
  }

  /** Saves `input` as the tab's own, and gives the others, the latest first. */
  keep(input: Input): Input[] {
    this.own.set(typeof input.content === "string" ? input : input.id);
    if (sizeOf(input) > 0) this.all.set(input.id, input);
    else this.all.delete(input.id);
    const others: Input[] = [];
    let bytes = sizeOf(input);
    for (const other of this.latestFirst().filter(({ id }) => id !== input.id)) {
      bytes += sizeOf(other);
      const isRepeat = others.some(({ content }) => content === other.content);
      if (isRepeat || others.length >= MOST_INPUTS || bytes > MOST_BYTES) this.all.delete(other.id);
      else others.push(other);
    }
    return others;
  }

  private latestFirst(): Input[] {
    return [...this.all.values.values()].sort((a, b) => b.changedAt - a.changedAt);
  }
}
