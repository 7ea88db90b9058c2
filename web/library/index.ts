// The npm package: exact answers to sliding-tile puzzles, worked out off the main thread.

import { COMMON, read } from "./arguments";
import { rowsOf } from "./boards";
import { ask } from "./calls";
import { startGuide } from "./guide";
import type {
  Answer,
  Board,
  GenerateOptions,
  Goal,
  GoalOptions,
  Guide,
  MoveOptions,
  Moves,
  Options,
  Review,
  Size,
  SolveOptions,
} from "./types.js";

export * from "./types.js";

/** The fewest moves from `board` to `goal`, or null if it is unreachable. */
export function distance(board: Board, goal?: Goal, options?: Options): Promise<number | null>;
export function distance(board: Board, options: GoalOptions): Promise<number | null>;
export async function distance(...values: unknown[]): Promise<number | null> {
  return ask("distance", read(values, ["board", "goal"]));
}

/** Whether `board` can become `goal` in at most `k` moves. */
export function within(
  board: Board,
  goal: Goal,
  k: number | bigint,
  options?: Options,
): Promise<boolean>;
export async function within(...values: unknown[]): Promise<boolean> {
  return ask("within", read(values, ["board", "goal", "k"]));
}

/** Whether `board` can reach `goal`. */
export function solvable(board: Board, goal?: Goal, options?: Options): Promise<boolean>;
export function solvable(board: Board, options: GoalOptions): Promise<boolean>;
export async function solvable(...values: unknown[]): Promise<boolean> {
  return ask("solvable", read(values, ["board", "goal"]));
}

/**
 * The alphabetically first of the shortest solutions, or why there is none. A limit gives the status
 * `"limit"`, the proven bound and a quick solution.
 */
export function solve(board: Board, goal?: Goal, options?: SolveOptions): Promise<Answer>;
export function solve(board: Board, options: SolveOptions): Promise<Answer>;
export async function solve(...values: unknown[]): Promise<Answer> {
  const given = read(
    values,
    ["board", "goal"],
    [
      ...COMMON,
      "within",
      "any",
      "fast",
      "algorithm",
      "heuristic",
      "notation",
      "runs",
      "no_fallback",
    ],
  );
  const { record, summary } = await ask<{ record: Answer; summary: string }>("solve", given);
  return { ...record, summary };
}

/** What each of `moves` lost against the best. They need not reach the goal. */
export function review(
  board: Board,
  moves: Moves,
  goal?: Goal,
  options?: MoveOptions,
): Promise<Review>;
export function review(board: Board, moves: Moves, options: MoveOptions): Promise<Review>;
export async function review(...values: unknown[]): Promise<Review> {
  return ask("review", read(values, ["board", "moves", "goal"], [...COMMON, "notation", "order"]));
}

/** A guide for a game that starts at `board`. The limits among the options are for each hint. */
export function guide(board: Board, goal?: Goal, options?: MoveOptions): Promise<Guide>;
export function guide(board: Board, options: MoveOptions): Promise<Guide>;
export async function guide(...values: unknown[]): Promise<Guide> {
  return startGuide(read(values, ["board", "goal"], [...COMMON, "notation", "order"]));
}

/** Random boards that can reach the goal, each as an array of rows. A named goal needs `size`. */
export function generate(
  size: Size,
  count?: number,
  options?: GenerateOptions,
): Promise<number[][][]>;
export function generate(size: Size, options: GenerateOptions): Promise<number[][][]>;
export function generate(options: GenerateOptions): Promise<number[][][]>;
export async function generate(...values: unknown[]): Promise<number[][][]> {
  const { call, options } = read(
    values,
    ["size", "count"],
    [...COMMON, "goal", "seed", "distance", "uniform", "unique", "all"],
  );
  if (call.all && ("count" in call || "seed" in call)) {
    throw new Error("all gives every board in a fixed order, and takes no count or seed");
  }
  call.count ??= 1;
  call.seed ??= Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  const boards = await ask<string[]>("generate", { call, options });
  return boards.map((board) => rowsOf(board, options));
}
