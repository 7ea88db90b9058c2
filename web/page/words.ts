// Numbers and messages as the page writes them.

import type { Hint } from "#wasm";

export function number(count: number | string): string {
  // `toLocaleString` would first load the browser's locale data, which delays the first answer.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 move`, `2 moves`. */
export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
}

export function bytes(count: number): string {
  if (count < 1e3) return counted(count, "byte");
  return count < 1e6 ? `${Math.round(count / 1e3)} KB` : `${(count / 1e6).toFixed(1)} MB`;
}

export function moment(time: number): string {
  return new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
}

/** One of the library's phrases, as a sentence. */
export function sentence(phrase: string): string {
  return `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}.`;
}

/** Several phrases as sentences, without those that do not apply. */
export function sentences(...phrases: (string | false | null | undefined)[]): string {
  return phrases.flatMap((phrase) => (phrase ? [sentence(phrase)] : [])).join(" ");
}

/** `5 up`, or `5 up, with 1 more tile`. */
export function slide({ label, way, tiles }: Hint): string {
  return `${label} ${way}${tiles > 1 ? `, with ${counted(tiles - 1, "more tile")}` : ""}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
