// The moves left after each move of a game. The line falls with a best move, and is marked where
// a move lost ground.

import { find, say } from "../dom";
import { counted, number } from "../words";

export class Chart {
  /** The fewest moves left at the start, and after each move. */
  private left: number[] = [];
  private readonly plot: SVGSVGElement;

  /** `onChoose` hears the number of moves before the place of a click. */
  constructor(
    private readonly root: HTMLElement,
    onChoose: (done: number) => void,
  ) {
    this.plot = find(root, "svg", SVGSVGElement);
    this.plot.addEventListener("click", ({ clientX }) => {
      const { x, width } = this.plot.getBoundingClientRect();
      onChoose(Math.round(((clientX - x) / width) * (this.left.length - 1)));
    });
  }

  /** `losses` gives each losing move by the number of moves before it. */
  draw(left: number[], losses: number[]): void {
    this.left = left;
    const [moves, most] = [left.length - 1, left.reduce((a, b) => Math.max(a, b), 1)];
    this.plot.setAttribute("viewBox", `0 ${-most} ${Math.max(moves, 1)} ${most}`);
    this.plot.ariaLabel = `From ${counted(left[0] ?? 0, "move")} left to ${left.at(-1)}`;
    this.trace("course", `M${left.map((_, done) => this.point(done)).join("L")}`);
    this.trace("losses", losses.map((it) => `M${this.point(it)}L${this.point(it + 1)}`).join(""));
    say(this.root, "most", number(most));
    say(this.root, "length", `after ${counted(moves, "move")}`);
  }

  /** Marks the position after so many moves. */
  mark(done: number): void {
    this.trace("plumb", `M${this.point(done)}V0`);
    this.trace("here", `M${this.point(done)}h0`);
  }

  /** In SVG, y grows downwards. */
  private point(done: number): string {
    return `${done} ${-(this.left[done] ?? 0)}`;
  }

  private trace(name: string, path: string): void {
    find(this.plot, `.${name}`, SVGPathElement).setAttribute("d", path);
  }
}
