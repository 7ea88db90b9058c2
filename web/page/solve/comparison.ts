// The table of what each search cost. The tab remembers those of its last few puzzles.

import type { Report } from "#wasm";
import { make } from "../dom";
import { Saved } from "../saved";
import { duration, number } from "../words";

const MOST_PUZZLES = 20;

/** The text of each cell. The first names the search. */
type Row = string[];

export class Comparison {
  private readonly saved = new Saved<[string, Row[]][]>("sessionStorage", "comparisons");
  /** By the puzzle's address, the latest last. */
  private readonly tables = new Map(this.saved.get());
  private puzzle = "";

  constructor(private readonly table: HTMLTableElement) {}

  /** Shows the rows of a puzzle, if it has any. */
  turnTo(puzzle: string): void {
    this.puzzle = puzzle;
    const cells = (row: Row): HTMLElement[] => row.map((text) => make("td", "", text));
    this.table.tBodies[0]?.replaceChildren(
      ...this.rows.map((row) => make("tr", "", ...cells(row))),
    );
    this.table.hidden = this.rows.length === 0;
  }

  has({ search }: Report): boolean {
    return this.rows.some(([name]) => name === search);
  }

  add({ search, answer: { length, nodes, seconds }, expanded, tableSeconds }: Report): void {
    const row = [
      search,
      length === undefined ? "unfinished" : number(length),
      number(nodes),
      expanded === undefined ? "–" : number(expanded),
      duration(Math.max(0, seconds - tableSeconds)),
      tableSeconds > 0 ? duration(tableSeconds) : "–",
    ];
    const rows = [...this.rows, row];
    this.tables.delete(this.puzzle);
    this.tables.set(this.puzzle, rows);
    this.saved.set([...this.tables].slice(-MOST_PUZZLES));
    this.turnTo(this.puzzle);
  }

  private get rows(): Row[] {
    return this.tables.get(this.puzzle) ?? [];
  }
}
