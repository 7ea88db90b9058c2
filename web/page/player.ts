// Plays a solution: at its own pace, a step at a time, or to any point.

import { Replay, type Setup } from "#wasm";
import { BoardView } from "./board";
import { button, dim, download, fill, find, make, part, say } from "./dom";
import { number } from "./words";

/** A move takes between these many milliseconds: the longer the solution, the fewer. */
const SLOWEST = 400;
const FASTEST = 30;
/** How many moves of a long solution are shown at a time. */
const LETTERS = 200;

export class Player {
  private replay: Replay | undefined;
  private moves = "";
  private timer: number | undefined;
  private readonly board: BoardView;
  private readonly slider: HTMLInputElement;
  private readonly toggle: HTMLButtonElement;

  /** `comment` hears of each position that is shown, and may give a cell to draw a ring around. */
  constructor(
    private readonly root: HTMLElement,
    private readonly comment?: (replay: Replay) => number | undefined,
  ) {
    fill(root, "controls");
    this.board = new BoardView(part(root, "board"));
    this.slider = find(root, "input", HTMLInputElement);
    this.slider.addEventListener("input", () => this.pauseAt(this.slider.valueAsNumber));
    this.toggle = button(root, "toggle", () => (this.timer ? this.pause() : this.play()));
    button(root, "back", () => this.pauseAt(this.position - 1));
    button(root, "forward", () => this.pauseAt(this.position + 1));
    button(root, "save", () => download("moves.txt", `${this.moves}\n`));
  }

  load(setup: Setup, moves: string, position = 0): void {
    this.replay = new Replay(setup, moves);
    this.moves = moves;
    this.slider.max = String(this.length);
    this.board.clear();
    this.root.hidden = false;
    this.pauseAt(position);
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

  pauseAt(position: number): void {
    this.pause();
    this.seek(position);
  }

  get position(): number {
    return this.replay?.done ?? 0;
  }

  private get length(): number {
    return this.replay?.length ?? 0;
  }

  private play(): void {
    if (this.position === this.length) this.seek(0);
    const pace = Math.max(FASTEST, Math.min(SLOWEST, 30_000 / this.length));
    this.toggle.textContent = "Pause";
    this.timer = setInterval(() => {
      this.seek(this.position + 1);
      if (this.position === this.length) this.pause();
    }, pace);
  }

  private seek(position: number): void {
    const { replay, length, root } = this;
    if (!replay) return;
    const scene = replay.seek(Math.max(position, 0));
    const { done } = replay;
    const ring = this.comment?.(replay);
    this.board.show(scene, { ring }, ring ?? scene.blank);
    this.slider.value = String(done);
    say(root, "position", `${number(done)} / ${number(length)}`);
    dim(part(root, "back"), done === 0);
    dim(part(root, "forward"), done === length);

    const last = Math.max(done - 1, 0);
    const first = Math.floor(last / LETTERS) * LETTERS;
    const end = first + LETTERS;
    part(root, "letters").replaceChildren(
      make("span", "done", first > 0 ? "…" : "", replay.letters(first, last)),
      make("mark", "", replay.letters(last, done)),
      replay.letters(done, end),
      end < length ? "…" : "",
    );
  }
}
