// The Play view: a board to slide, with the solver looking on.

import { address, type Fields, publish, type View } from "./address";
import { BoardView } from "./board";
import { button, dim, find, part } from "./dom";
import { Engine } from "./engine";
import { type Advice, Game, shuffle, type Written } from "./wasm/slidetab";
import { counted, messageOf, number, sentence } from "./words";

/** An arrow pushes a tile, so the blank goes the other way. */
const PUSHES: Record<string, string> = {
  ArrowUp: "D",
  ArrowDown: "U",
  ArrowLeft: "R",
  ArrowRight: "L",
};

interface Round {
  puzzle: Written;
  game: Game;
  /** The fewest moves from the start, once proven. */
  par?: number;
  /** Why the goal cannot be reached, if it cannot. */
  obstacle?: string;
}

export class PlayView implements View {
  private round: Round | undefined;
  private wantsHint = false;
  private readonly engine: Engine;
  private readonly board: BoardView;
  private readonly goal: BoardView;
  private readonly kinds: HTMLSelectElement;

  constructor(
    private readonly root: HTMLElement,
    library: WebAssembly.Module,
  ) {
    this.engine = new Engine(part(root, "activity"), library);
    this.board = new BoardView(part(root, "board"), (cell) =>
      this.change((game) => game.play(game.movesTo(cell))),
    );
    this.goal = new BoardView(part(root, "goal"));
    this.kinds = find(root, ".kind", HTMLSelectElement);
    this.watchKinds();
    button(root, "shuffle", () => this.shuffle());
    button(root, "undo", () => this.change((game) => game.undo(1)));
    button(root, "restart", () => this.change((game) => game.undo(game.moves)));
    button(root, "hint", () => this.hint());
    addEventListener("keydown", (event) => this.press(event));
  }

  open(fields: Fields | undefined): void {
    const asked = fields && { board: fields.board ?? "", goal: fields.goal ?? "" };
    const puzzle = this.round?.puzzle;
    if (asked && (asked.board !== puzzle?.board || asked.goal !== puzzle.goal)) this.start(asked);
    else if (puzzle) publish("play", { ...puzzle });
    else this.shuffle();
  }

  close(): void {}

  /** A menu that was clicked gives up the focus, or the arrow keys would go on changing it. */
  private watchKinds(): void {
    let wasClicked = false;
    for (const type of ["pointerdown", "keydown"]) {
      this.kinds.addEventListener(type, () => {
        wasClicked = type === "pointerdown";
      });
    }
    this.kinds.addEventListener("change", () => {
      if (wasClicked) this.kinds.blur();
      this.shuffle();
    });
  }

  private shuffle(): void {
    this.start(shuffle(this.kinds.value, Math.random() * 2 ** 32));
  }

  private start(puzzle: Written): void {
    let game: Game;
    try {
      game = new Game(puzzle.board, puzzle.goal);
    } catch (error) {
      if (!this.round) this.shuffle();
      this.say("error", `The link holds no puzzle. ${messageOf(error)}`);
      return;
    }
    this.engine.stop("replaced");
    this.round = { puzzle, game };
    if (![...this.kinds.options].some((option) => option.value === game.kind)) {
      this.kinds.add(new Option(game.kind.replace("x", " × "), game.kind));
    }
    this.kinds.value = game.kind;
    this.say("error", "");
    this.board.clear();
    this.goal.clear();
    this.goal.show(game.goalScene());
    publish("play", { ...puzzle });
    this.wantsHint = false;
    this.refresh();
  }

  private press(event: KeyboardEvent): void {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (this.root.hidden || isModified || event.target === this.kinds) return;
    const push = PUSHES[event.key];
    if (push) this.change((game) => game.play(push));
    else if (event.key.toLowerCase() === "u") this.change((game) => game.undo(1));
    else if (event.key.toLowerCase() === "h") this.hint();
    else return;
    event.preventDefault();
  }

  private hint(): void {
    this.wantsHint = true;
    this.refresh();
  }

  private change(action: (game: Game) => void): void {
    if (!this.round) return;
    const { game } = this.round;
    const before = game.moves;
    action(game);
    if (game.moves === before) return;
    this.wantsHint = false;
    this.refresh();
  }

  private refresh(): void {
    if (!this.round) return;
    // A search that is under way is left to finish, which keeps its tables.
    const isKnown = this.round.obstacle || this.round.game.advice()?.isStale === false;
    if (!isKnown && !this.engine.isBusy) void this.consult(this.round);
    this.draw(this.round);
  }

  /** Asks the solver about the present position, and again if that has changed meanwhile. */
  private async consult(round: Round): Promise<void> {
    const { game, puzzle } = round;
    const [board, isStart] = [game.scene().text, game.moves === 0];
    try {
      const report = await this.engine.solve({ board, goal: puzzle.goal, algorithm: "automatic" });
      if (report === "replaced") return;
      if (report !== "cancelled") {
        const { status, moves, optimal, lower_bound, reason } = report.answer;
        if (status === "unsolvable") round.obstacle = sentence(report.solvability);
        else if (moves === undefined) throw new Error(reason);
        else if (game.scene().text === board) game.adopt(moves, optimal === true);
        if (isStart && optimal) round.par = lower_bound;
        return this.refresh();
      }
    } catch (error) {
      this.say("error", messageOf(error));
    }
    this.draw(round);
  }

  private draw(round: Round): void {
    const { game, puzzle } = round;
    const [scene, known] = [game.scene(), game.advice()];
    const advice = known?.isStale && this.engine.isBusy ? undefined : known;
    const [cell, way] = (this.wantsHint && advice?.hint) || [];
    const hinted = scene.tiles.find((tile) => tile.cell === cell);
    const isSolved = advice?.movesLeft === 0;
    this.board.show(scene, cell);
    this.say("made", number(game.moves));
    this.say("left", round.obstacle ? "no way" : this.movesLeft(advice));
    this.say("message", hinted ? `Slide ${hinted.label} ${way}.` : isSolved ? praise(round) : "");
    if (round.obstacle) this.say("error", `This board cannot reach its goal. ${round.obstacle}`);
    this.root.classList.toggle("solved", isSolved);
    dim(part(this.root, "undo"), game.moves === 0);
    dim(part(this.root, "restart"), game.moves === 0);
    dim(part(this.root, "hint"), isSolved || round.obstacle !== undefined);
    const link = find(this.root, ".explain", HTMLAnchorElement);
    link.href = address("solve", { board: scene.text, goal: puzzle.goal });
  }

  private movesLeft(advice: Advice | undefined): string {
    if (!advice) return this.engine.isBusy ? "…" : "unknown";
    return `${advice.isShortest ? "" : "at most "}${number(advice.movesLeft)}`;
  }

  private say(name: string, text: string): void {
    part(this.root, name).textContent = text;
  }
}

function praise({ game, par }: Round): string {
  const solved = `Solved in ${counted(game.moves, "move")}`;
  if (par === undefined) return `${solved}.`;
  return par === game.moves
    ? `${solved}, the fewest possible.`
    : `${solved}. The fewest is ${par}.`;
}
