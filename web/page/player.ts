// Plays a solution: at its own pace, a step at a time, or to any point.

import { BoardView } from "./board";
import { button, dim, download, find, make, part } from "./dom";
import { Game, type Written } from "./wasm/slidetab";
import { number } from "./words";

/** A move takes between these many milliseconds: the longer the solution, the fewer. */
const SLOWEST = 400;
const FASTEST = 30;
/** How many letters of a long solution are shown at a time. */
const LETTERS = 200;

export class Player {
  private game: Game | undefined;
  private moves = "";
  private timer: number | undefined;
  private readonly board: BoardView;
  private readonly slider: HTMLInputElement;
  private readonly toggle: HTMLButtonElement;

  constructor(private readonly root: HTMLElement) {
    this.board = new BoardView(part(root, "board"));
    this.slider = find(root, "input", HTMLInputElement);
    this.slider.addEventListener("input", () => this.pauseAt(this.slider.valueAsNumber));
    this.toggle = button(root, "toggle", () => (this.timer ? this.pause() : this.play()));
    button(root, "back", () => this.pauseAt(this.position - 1));
    button(root, "forward", () => this.pauseAt(this.position + 1));
    button(root, "save", () => download("moves.txt", `${this.moves}\n`));
  }

  load({ board, goal }: Written, moves: string): void {
    this.game = new Game(board, goal);
    this.moves = moves;
    this.slider.max = String(moves.length);
    this.board.clear();
    this.root.hidden = false;
    this.pauseAt(0);
  }

  hide(): void {
    this.pause();
    this.root.hidden = true;
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.toggle.textContent = "Play";
  }

  private get position(): number {
    return this.game?.moves ?? 0;
  }

  private play(): void {
    if (this.position === this.moves.length) this.seek(0);
    const pace = Math.max(FASTEST, Math.min(SLOWEST, 30_000 / this.moves.length));
    this.toggle.textContent = "Pause";
    this.timer = setInterval(() => {
      this.seek(this.position + 1);
      if (this.position === this.moves.length) this.pause();
    }, pace);
  }

  private pauseAt(position: number): void {
    this.pause();
    this.seek(position);
  }

  private seek(position: number): void {
    const { game, moves, root } = this;
    if (!game) return;
    if (position < game.moves) game.undo(game.moves - position);
    else game.play(moves.slice(game.moves, position));
    const done = game.moves;
    this.board.show(game.scene());
    this.slider.value = String(done);
    part(root, "position").textContent = `${number(done)} / ${number(moves.length)}`;
    dim(part(root, "back"), done === 0);
    dim(part(root, "forward"), done === moves.length);

    const first = Math.floor(Math.max(done - 1, 0) / LETTERS) * LETTERS;
    const end = first + LETTERS;
    part(root, "letters").replaceChildren(
      make("span", "done", first > 0 ? "…" : "", moves.slice(first, Math.max(done - 1, 0))),
      make("mark", "", moves.charAt(done - 1)),
      moves.slice(done, end),
      end < moves.length ? "…" : "",
    );
  }
}
