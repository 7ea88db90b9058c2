// One page of answers. A row needs only its answer, and gets its grounds when they are known.

import type { Detail } from "#wasm";
import { dim, make, part } from "../dom";
import { counted, number } from "../words";

/** How many answers are listed at a time. */
export const PAGE = 100;

export type Verdict = "Yes" | "No";

export class AnswerList {
  /** `Y` or `N` for each task that has been answered. */
  letters = "";
  /** How many tasks come before those listed. */
  skip = 0;
  private details: Detail[] = [];
  private readonly rows: HTMLElement;

  constructor(
    private readonly root: HTMLElement,
    private readonly onChoose: (task: number) => void,
  ) {
    this.rows = part(root, "answers");
  }

  /** How many answers the page has. */
  get count(): number {
    return Math.min(PAGE, this.letters.length - this.skip);
  }

  answerTo(task: number): Verdict {
    return this.letters[task - 1] === "Y" ? "Yes" : "No";
  }

  detailOf(task: number): Detail | undefined {
    return this.details[task - 1 - this.skip];
  }

  turnTo(skip: number): void {
    this.skip = skip;
    this.details = [];
    this.rows.replaceChildren();
    this.extend(this.letters);
    this.rows.scrollTop = 0;
  }

  /** Takes answers that begin with those that it has. */
  extend(letters: string): void {
    const { root, rows, skip } = this;
    this.letters = letters;
    while (rows.children.length < this.count)
      rows.append(this.row(skip + rows.children.length + 1));
    part(root, "pages").hidden = letters === "";
    part(root, "turns").hidden = letters.length <= PAGE;
    dim(part(root, "earlier"), skip === 0);
    dim(part(root, "later"), skip + PAGE >= letters.length);
  }

  describe(details: Detail[]): void {
    this.details = details;
    details.forEach((task, index) => {
      const row = this.rows.children[index];
      if (row) part(row, "grounds").textContent = grounds(task, this.answerTo(task.number));
    });
  }

  select(task: number): void {
    this.rows.querySelectorAll("button").forEach((row, index) => {
      row.ariaCurrent = this.skip + index + 1 === task ? "true" : null;
      if (row.ariaCurrent) row.scrollIntoView({ block: "nearest" });
    });
  }

  private row(task: number): HTMLElement {
    const answer = this.answerTo(task);
    const row = make(
      "button",
      "",
      make("span", "note", number(task)),
      make("b", answer.toLowerCase(), answer),
      make("span", "grounds"),
    );
    row.type = "button";
    row.addEventListener("click", () => this.onChoose(task));
    return make("li", "", row);
  }
}

export function grounds({ distance, within }: Detail, answer: Verdict): string {
  if (distance === "unreachable") return "B cannot be reached";
  if (distance !== "unknown") return `it takes ${counted(distance, "move")}, and K is ${within}`;
  return `it takes ${answer === "Yes" ? "at most" : "more than"} K moves, and K is ${within}`;
}
