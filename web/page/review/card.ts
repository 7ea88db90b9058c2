// A finished review: its verdict, its chart, and the game with a comment on each move.

import type { Replay, Review, Setup } from "#wasm";
import { button, dim, part, say } from "../dom";
import { Player } from "../player";
import { counted, number, sentences, slide } from "../words";
import { Chart } from "./chart";

export class ReviewCard {
  readonly player: Player;
  private readonly chart: Chart;
  private review: Review | undefined;
  /** For each move that lost, the number of moves before it. */
  private losses: number[] = [];

  constructor(private readonly root: HTMLElement) {
    this.player = new Player(part(root, "player"), (replay) => this.comment(replay));
    this.chart = new Chart(part(root, "chart"), (done) => this.player.pauseAt(done));
    button(root, "earlier", () => this.player.pauseAt(this.earlier ?? this.player.position));
    button(root, "later", () => this.player.pauseAt(this.later ?? this.player.position));
  }

  /** Says something while there is no game to show. */
  say(verdict: string, reason = ""): void {
    say(this.root, "verdict", verdict);
    say(this.root, "reason", reason);
    this.player.hide();
  }

  /** Opens the game just before its first loss. */
  show(setup: Setup, review: Review): void {
    const { fewest, moves, status, summary } = review;
    if (fewest === null) {
      const verdict = status === "unsolvable" ? "Unsolvable" : "The search did not finish";
      this.say(verdict, sentences(summary.replace(`${status}: `, "")));
      return;
    }
    this.review = review;
    this.losses = moves.flatMap(({ lost }, done) => (lost > 0 ? [done] : []));
    this.say(verdictOf(review), reasonOf(review, fewest, this.losses.length));
    this.chart.draw([fewest, ...moves.map(({ left }) => left)], this.losses);
    part(this.root, "turns").hidden = this.losses.length === 0;
    this.player.load(setup, moves.map(({ move }) => move).join(" "), this.losses[0]);
  }

  private get earlier(): number | undefined {
    return this.losses.filter((done) => done < this.player.position).at(-1);
  }

  private get later(): number | undefined {
    return this.losses.find((done) => done > this.player.position);
  }

  /** Speaks of the move that comes next, and gives the cell of a better one. */
  private comment(replay: Replay): number | undefined {
    const { root, review } = this;
    if (!review) return undefined;
    const next = review.moves[replay.done];
    const better = next?.better ? replay.hint(next.better) : undefined;
    this.chart.mark(replay.done);
    dim(part(root, "earlier"), this.earlier === undefined);
    dim(part(root, "later"), this.later === undefined);
    say(root, "better", better ? `Better: slide ${slide(better)}.` : "");
    part(root, "played").classList.toggle("no", Boolean(next?.lost));
    if (next) {
      const price = `${next.exact ? "loses" : "seems to lose"} ${next.lost || "nothing"}`;
      const played = slide(replay.hint(next.move));
      say(root, "played", `Move ${number(next.number)} ${price} by sliding tile ${played}.`);
    } else {
      say(root, "played", review.left === 0 ? "The goal is reached." : "The game stops here.");
    }
    return better?.cell;
  }
}

function verdictOf({ left, moves, lost, exact }: Review): string {
  const game = `${left === 0 ? "Solved in" : "Not solved after"} ${counted(moves.length, "move")}`;
  if (lost) return `${game}, with ${exact ? "" : "about "}${number(lost)} lost`;
  return `${game}, with ${exact ? "none lost" : "no loss found"}`;
}

function reasonOf({ left, exact }: Review, fewest: number, losses: number): string {
  return sentences(
    `the shortest solution ${exact ? "has" : "found has"} ${counted(fewest, "move")}`,
    left !== 0 && `the goal is ${exact ? "" : "at most "}${counted(left ?? 0, "move")} away`,
    losses > 0 && `the game goes wrong at ${counted(losses, "point")}`,
    !exact && "not every figure is proven",
  );
}
