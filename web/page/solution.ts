// The card that gives a verdict and its reason, above the player.

import type { Report, Setup } from "#wasm";
import { fill, part, say } from "./dom";
import { Player } from "./player";
import { counted, sentences } from "./words";

export class SolutionCard {
  readonly player: Player;

  constructor(private readonly root: HTMLElement) {
    fill(root, "solution");
    this.player = new Player(part(root, "player"));
  }

  /** Says something while there is no solution to show. */
  say(verdict: string, reason = ""): void {
    say(this.root, "verdict", verdict);
    say(this.root, "reason", reason);
    this.player.hide();
  }

  show(setup: Setup, report: Report, verdict = verdictOf(report), reason = reasonOf(report)): void {
    this.say(verdict, reason);
    const { moves } = report.answer;
    if (moves !== undefined) this.player.load(setup, moves);
  }
}

export function isSolvable({ answer }: Report): boolean {
  return answer.status !== "unsolvable";
}

function verdictOf(report: Report): string {
  const { length, optimal } = report.answer;
  if (!isSolvable(report)) return "Unsolvable";
  if (length === undefined) {
    return `${report.solvability ? "Solvable, but the" : "The"} search did not finish`;
  }
  const claim = optimal ? "the fewest possible" : "not proven shortest";
  return `Solved in ${counted(length, "move")}, ${claim}`;
}

function reasonOf(report: Report): string {
  const { answer } = report;
  const isOpen = isSolvable(report) && !answer.optimal;
  return sentences(
    isOpen &&
      report.search === "fast" &&
      answer.moves !== undefined &&
      "the fast solver found this one",
    answer.status === "limit" && answer.reason,
    isOpen && `any solution needs at least ${counted(answer.lower_bound ?? 0, "move")}`,
    report.solvability,
    report.otherGoals.length > 0 && `board A does reach ${report.otherGoals.join(" and ")}`,
  );
}
