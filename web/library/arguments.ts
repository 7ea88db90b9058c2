// Checks a call's arguments, and puts them in the one form that the library takes.

import type { Call } from "#wasm";
import { isList, shown, textOf } from "./boards";
import type { Board, MoveOptions, Moves, Options } from "./types";

/** What a value must be, and its form for the library, which is undefined if it is not that. */
type Kind = [wanted: string, convert: (value: unknown) => unknown];

function kind(
  wanted: string,
  accepts: (value: unknown) => boolean,
  convert = (it: unknown) => it,
): Kind {
  return [wanted, (value) => (accepts(value) ? convert(value) : undefined)];
}

const isText = (value: unknown): boolean => typeof value === "string";
const isWhole = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
const isPair = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 2 && value.every(isWhole);

const BOARD = kind("text or an array", (it) => isText(it) || isList(it));
const FLAG = kind("true or false", (it) => typeof it === "boolean");
const MARK = kind("an integer", Number.isSafeInteger);
const NAME = kind("text", isText);
const WHOLE = kind(
  "a whole number, 0 or more",
  (it) => isWhole(it) || (typeof it === "bigint" && it === BigInt.asUintN(64, it)),
);
const KINDS = {
  board: BOARD,
  goal: BOARD,
  moves: kind("text or an array of moves", (it) =>
    (isList(it) ? Array.from(it) : [it]).every((move) => isText(move) || isWhole(move)),
  ),
  size: kind(
    'like "3x4", [3, 4] or 3',
    (it) => isText(it) || isWhole(it) || isPair(it),
    (it) => (isWhole(it) ? [it, it] : [it]).flat().join("x"),
  ),
  blank: kind("an integer or a mark", (it) => Number.isSafeInteger(it) || isText(it), String),
  blanks: kind("from 1 to 65535", (it) => isWhole(it) && Number(it) > 0 && Number(it) < 65536),
  wall: MARK,
  free: MARK,
  metric: NAME,
  time_limit: kind("a number of seconds", (it) => Number.isFinite(it) && Number(it) >= 0),
  node_limit: WHOLE,
  memory: kind('a number of bytes, or like "512M"', (it) => isWhole(it) || isText(it), String),
  signal: kind("an AbortSignal", (it) => Object(it).throwIfAborted !== undefined),
  progress: kind("a function", (it) => typeof it === "function"),
  k: WHOLE,
  within: WHOLE,
  any: FLAG,
  fast: FLAG,
  algorithm: NAME,
  heuristic: NAME,
  no_fallback: FLAG,
  notation: NAME,
  order: kind(
    "the letters D, L, R and U, each once",
    (it) => isText(it) && [...String(it).toUpperCase()].sort().join("") === "DLRU",
  ),
  runs: FLAG,
  count: WHOLE,
  seed: WHOLE,
  distance: kind(
    'a number of moves, or a range like "10..25"',
    (it) => isWhole(it) || isText(it),
    String,
  ),
  uniform: FLAG,
  unique: FLAG,
  all: FLAG,
} satisfies Record<string, Kind>;

type Name = keyof typeof KINDS;

/** The options that say how boards are written, and set the rules and the limits. */
export const COMMON: Name[] = [
  ...(["size", "blank", "blanks", "wall", "free", "metric"] as const),
  ...(["time_limit", "node_limit", "memory", "signal", "progress"] as const),
];
const REQUIRED: Name[] = ["board", "moves", "k"];

export interface Arguments {
  call: Call;
  /** The options as they were given. */
  options: Options;
}

/**
 * As in Python, each of the `positional` arguments may also be given by its name, among the options
 * in a last object. An argument that is null or undefined counts as left out.
 */
export function read(values: unknown[], positional: Name[], optional = COMMON): Arguments {
  const given = byName(values, positional);
  const known: string[] = [...new Set([...positional, ...optional])];
  const call: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given)) {
    if (!known.includes(name)) {
      throw new Error(`there is no option ${name} here; there are ${known.join(", ")}`);
    }
    if (value == null) continue;
    const [wanted, convert] = KINDS[name as Name];
    call[name] = convert(value);
    if (call[name] === undefined) throw new Error(`${name} must be ${wanted}, not ${shown(value)}`);
  }
  const missing = positional.find((name) => REQUIRED.includes(name) && !(name in call));
  if (missing) throw new Error(`the argument ${missing} is missing`);
  for (const name of ["board", "goal"]) {
    if (name in call) call[name] = textOf(name, call[name] as Board, given);
  }
  if ("moves" in call) call.moves = movesText(call.moves as Moves, given);
  const { signal: _signal, progress: _progress, order: _order, ...plain } = call;
  return { call: plain, options: given };
}

/** In an array, an integer is the letter in that place of `order`, unless moves are tiles. */
function movesText(moves: Moves, { notation, order }: MoveOptions): string {
  if (notation === "numbers" && order != null) {
    throw new Error('order cannot be used with the notation "numbers"');
  }
  if (!isList(moves)) return String(moves);
  const words = Array.from(moves as ArrayLike<string | number>, (move) => {
    const word = isText(move) || notation === "numbers" ? move : (order ?? "DLRU")[Number(move)];
    if (word !== undefined) return word;
    throw new Error(`moves: ${move} is not an action from 0 to 3; try { notation: "numbers" }`);
  });
  return words.join(", ");
}

function byName(values: unknown[], names: Name[]): Record<string, unknown> {
  const end = values.findLastIndex((value) => value != null);
  const hasOptions = Object.prototype.toString.call(values[end]) === "[object Object]";
  const given: Record<string, unknown> = hasOptions ? { ...Object(values[end]) } : {};
  values.slice(0, hasOptions ? end : end + 1).forEach((value, index) => {
    const name = names[index];
    if (value == null) return;
    if (!name) throw new Error(`after ${names.join(", ")} comes only an object of options`);
    if (given[name] != null) throw new Error(`${name} is given twice`);
    given[name] = value;
  });
  return given;
}
