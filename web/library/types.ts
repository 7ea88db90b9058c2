// What the package's functions take and give.

/** A tile's number or letter. `null` is a blank, `"="` a wall and `"?"` a free cell of a goal. */
export type Cell = number | string | null;

/** Text such as `"1 2 3/4 0 6/7 5 8"`, an array of rows, or a flat array of cells. */
export type Board = string | ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>;

/** A board, or a goal's name, such as `"standard"`, `"blank-first"` or `"snail"`. */
export type Goal = Board;

/** Rows by columns, as `"3x4"` or `[3, 4]`, or the side of a square. */
export type Size = string | number | readonly [number, number];

/** Whether moves name the way that the blank goes, the way that a tile goes, or the tiles. */
export type Notation = "blank" | "tile" | "numbers";

/**
 * Text such as `"R2D"`, or an array of moves. With the notation `"numbers"` an integer is a tile.
 * Otherwise an integer in an array is an action, which `order` turns into a letter.
 */
export type Moves = string | number | ArrayLike<string | number>;

/** How boards are written. */
export interface Spelling {
  /** The shape of a flat board that is not square. */
  size?: Size;
  /** What stands for the blank. In an array of numbers it is 0 by default. */
  blank?: number | string;
  /** How many blanks a board has; 1 by default. */
  blanks?: number;
  /** The number that stands for a wall in arrays. */
  wall?: number;
  /** The number that stands for a free cell of the goal in arrays. */
  free?: number;
}

/** The options of every function. */
export interface Options extends Spelling {
  /** Whether a line of tiles that slide together counts as one move (`"multi-tile"`). */
  metric?: "single-tile" | "multi-tile";
  /** In seconds. */
  time_limit?: number;
  node_limit?: number;
  /** Bytes, or a size such as `"512M"`, which is the default. */
  memory?: number | string;
  /** Stops the work at once, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Hears about ten times a second from long work. An exception from it stops the work. */
  progress?: (progress: Progress) => void;
}

export interface GoalOptions extends Options {
  /** The goal, unless it is given as an argument; `"standard"` by default. */
  goal?: Goal;
}

export interface MoveOptions extends GoalOptions {
  /** `"blank"` by default. */
  notation?: Notation;
  /** The letters that the actions 0 to 3 stand for; `"DLRU"` by default. */
  order?: string;
}

export interface SolveOptions extends Omit<MoveOptions, "order"> {
  /** Look only for a solution of at most so many moves. */
  within?: number;
  /** Take any solution that answers the question, which is quicker. */
  any?: boolean;
  /** Give a short solution at once, without proof; `time_limit` buys a shorter one. */
  fast?: boolean;
  /** Run this textbook search, such as `"bfs"`, `"astar"` or `"idastar"`. */
  algorithm?: string;
  /** Its heuristic, such as `"manhattan"`. */
  heuristic?: string;
  /** Write a count after a letter that repeats, as in `R2D`. */
  runs?: boolean;
  /** At a limit, do not go on to find a quick solution. */
  no_fallback?: boolean;
}

export interface GenerateOptions extends GoalOptions {
  /** How many boards; 1 by default. */
  count?: number;
  /** One seed gives the same boards as in the command and in Python. The default is a fresh one. */
  seed?: number | bigint;
  /** Only boards so far from the goal: `20`, `"20..25"`, `"20..max"` or `"max"`. */
  distance?: number | string;
  /** Give every board in the range the same chance, and fail rather than use a random walk. */
  uniform?: boolean;
  /** Give no board twice. */
  unique?: boolean;
  /** Give every such board once. */
  all?: boolean;
}

/** What a search found, with the fields of `slidetab solve --json`. */
export interface Answer {
  board: string;
  goal: string;
  /** `"too_far"` disproves `within`. At a `"limit"`, any moves are a quick solution. */
  status: "solved" | "unsolvable" | "too_far" | "limit";
  length: number | null;
  moves: string | null;
  /** Whether the solution is proven shortest. */
  optimal: boolean | null;
  /** No solution is shorter than this. */
  lower_bound: number | null;
  /** Why the board is unsolvable, or which limit was reached. */
  reason: string | null;
  nodes: number;
  seconds: number;
  /** All but the moves, in words. */
  summary: string;
}

/** What some moves lost. Where it is not `exact`, "fewest" means the fewest that were found. */
export interface Review {
  /** Whether the start has a solution. Without one, there are no numbers and no moves. */
  status: "solved" | "unsolvable";
  /** The fewest moves to the goal before the first move. */
  fewest: number | null;
  /** A solution of so many moves. */
  solution: string | null;
  /** The fewest moves to the goal after the last move. */
  left: number | null;
  /** What all the moves lost together. */
  lost: number | null;
  /** Whether every figure is proven. */
  exact: boolean;
  moves: ReviewedMove[];
  /** The review in a line. */
  summary: string;
}

export interface ReviewedMove {
  /** Its place, from 1. */
  number: number;
  move: string;
  /** The fewest moves to the goal after it. */
  left: number;
  /** 1 + `left` − the fewest before it, so 0 for a best move. */
  lost: number;
  /** How the moves that would have lost nothing begin, such as `"DR"` for two of them. */
  best: string;
  /** The first of those in full, if this move lost. */
  better: string | null;
  /** Whether these are proven. */
  exact: boolean;
}

/** Follows a game, and gives hints that are sure to lead to the goal. */
export interface Guide {
  /** The present position, as text. */
  readonly board: string;
  /** Hears of one or more moves, hinted or not. If one is illegal, it throws and hears of none. */
  play(moves: Moves): void;
  /** The best move found within `time_limit`, which is 1 second by default. */
  hint(options?: HintOptions): Promise<Hint>;
}

export type HintOptions = Pick<
  Options,
  "time_limit" | "node_limit" | "memory" | "signal" | "progress"
>;

export interface Hint {
  /** The move to play, or null at the goal. */
  move: string | null;
  /** This many moves are enough, the hinted one included. Playing that move lowers it. */
  at_most: number;
  /** Whether it is proven that no fewer will do. */
  optimal: boolean;
}

/** A report on a search, or on the building of a table. `fraction` goes from 0 to 1. */
export type Progress =
  | { kind: "search"; lower_bound: number; nodes: number; fraction: number | null }
  | { kind: "table"; fraction: number };

/** A limit was reached before the question was settled. */
export class LimitError extends Error {
  override name = "LimitError";

  constructor(
    message: string,
    readonly limit: "time" | "nodes" | "memory",
    /** No solution is shorter than this; null if no search was under way. */
    readonly lower_bound: number | null,
  ) {
    super(message);
  }
}
