// Boards as arrays, to and from the text that the library reads and writes.

import type { Board, Spelling } from "./types";

/** The text of a board. Among numbers the blank is 0 unless another is named, and never guessed. */
export function textOf(name: string, board: Board, spelling: Spelling): string {
  const { wall, free, blank } = spelling;
  if (typeof board === "string") {
    const marked = [wall, free].find((mark) => mark != null && board.includes(String(mark)));
    if (marked === undefined) return board;
    throw new Error(`${name}: in text, write = for a wall and ? for a free cell, not ${marked}`);
  }
  const [cells, prefix] = flatten(name, Array.from<unknown>(board), spelling);
  const isNumbers = cells.every((cell) => typeof cell === "number");
  const marks = new Map<unknown, string>([[null, "_"]]);
  for (const [mark, sign] of [
    [wall, "="],
    [free, "?"],
    [blank ?? (isNumbers ? 0 : undefined), "_"],
  ] as const) {
    if (mark == null) continue;
    if (marks.has(mark)) throw new Error("blank, wall and free must be different numbers");
    marks.set(mark, sign);
  }
  const tokens = cells.map((cell) => marks.get(cell) ?? tokenOf(name, cell));
  if (isNumbers && !tokens.includes("_") && !tokens.includes("?")) {
    throw new Error(`${name}: no cell is ${blank ?? 0}, the blank; the option blank names another`);
  }
  return prefix + tokens.join(",");
}

/** The cells in order, and their shape as a prefix of width by height. */
function flatten(name: string, items: unknown[], { size }: Spelling): [unknown[], string] {
  if (items.length === 0) throw new Error(`${name}: it is empty`);
  if (items.every(isList)) {
    const rows = items.map((row) => Array.from(row));
    const width = rows[0]?.length;
    const odd = rows.findIndex((row) => row.length !== width);
    if (odd < 0) return [rows.flat(), `${width}x${rows.length}:`];
    throw new Error(`${name}: rows 0 and ${odd} differ in length`);
  }
  const sides = size == null ? [Math.sqrt(items.length)] : String(size).split(/[x×,]/i).map(Number);
  const [height = 0, width = height] = sides;
  if (Number.isInteger(height) && height * width === items.length) {
    return [items, `${width}x${height}:`];
  }
  const cause =
    size == null ? "are not square; give the option size" : `do not fit the size ${size}`;
  throw new Error(`${name}: ${items.length} cells ${cause}`);
}

function tokenOf(name: string, cell: unknown): string {
  if (typeof cell === "number" && Number.isInteger(cell) && cell < 0) {
    throw new Error(`${name}: ${cell} is not a tile; give { blank: ${cell} } or { wall: ${cell} }`);
  }
  if (typeof cell === "string" && cell.trim() === "") return "_";
  const isPlain = typeof cell === "string" && /^(\d+|[\p{L}_.*=?-])$/u.test(cell);
  if (isPlain || Number.isSafeInteger(cell)) return String(cell);
  throw new Error(`${name}: a cell must be a whole number, a letter or null, not ${shown(cell)}`);
}

/** The rows of a generated board. Unless it is named, the blank is 0, or -1 beside a tile 0. */
export function rowsOf(text: string, { blank, wall }: Spelling): number[][] {
  const rows = text.split("/").map((row) => row.split(" "));
  const gap = blank == null ? (rows.some((row) => row.includes("0")) ? -1 : 0) : Number(blank);
  if (Number.isNaN(gap) || gap === wall) throw new Error("blank must be a number of its own");
  const numberOf = (token: string): number => {
    if (token === "_") return gap;
    if (token === "=" && wall != null) return wall;
    if (token === "=") throw new Error("give the option wall, the number for a wall");
    const tile = Number(token);
    if (Number.isNaN(tile)) throw new Error(`an array has no number for the tile ${token}`);
    if (tile !== gap && tile !== wall) return tile;
    throw new Error(`${tile} is a tile, so it stands for nothing else`);
  };
  return rows.map((row) => row.map(numberOf));
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** A value as an error names it. */
export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (isList(value)) return "an array";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
