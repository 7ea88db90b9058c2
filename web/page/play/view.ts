// The Play view: a board to slide, with the solver looking on.
//
// The address holds the whole game. A move changes the present entry of the browser's history,
// and whatever would end the game makes a new entry.

import { type Game, newPuzzle, preview, type Setup, shuffle, type Way } from "#wasm";
import { address, type Fields, setupOf } from "../address";
import { BoardView } from "../board";
import { button, dim, find, part, say } from "../dom";
import { Engine, type Library } from "../engine";
import { type View, visit } from "../history";
import { counted, messageOf, number, sentence, slide } from "../words";
import { Bookmark } from "./bookmark";
import { Chooser, seed, USUAL } from "./chooser";
import { watchGestures } from "./gestures";
import { Round } from "./round";

const ARROWS: Record<string, Way> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
/** The goals that more boards meet than the one drawn. */
const CAPTIONS = new Map([
  ["rows", "Goal: each tile in its row"],
  ["fringe", "Goal: each tile in its layer"],
]);

export class PlayView implements View {
  /** None while the address holds no puzzle. */
  private round: Round | undefined;
  private readonly bookmark = new Bookmark();
  private wantsHint = false;
  private readonly engine: Engine;
  private readonly board: BoardView;
  private readonly goal: BoardView;
  private readonly chooser: Chooser;

  constructor(
    private readonly root: HTMLElement,
    library: Library,
  ) {
    this.engine = new Engine(part(root, "activity"), library);
    this.board = new BoardView(part(root, "board"));
    this.goal = new BoardView(part(root, "goal"));
    this.chooser = new Chooser(find(root, "dialog", HTMLDialogElement), begin);
    watchGestures(this.board, {
      click: (cell) => this.change((game) => game.click(cell)),
      // A swipe that starts on no tile that can go its way acts as an arrow key.
      drag: (cell, way, isFinger) =>
        this.change((game) => game.drag(cell, way) || (isFinger && game.push(way))),
    });
    button(root, "undo", () => this.change((game) => game.undo()));
    button(root, "hint", () => this.hint());
    for (const name of ["review", "review-so-far"]) {
      button(root, name, () => this.round && visit(this.round.reviewAddress));
    }
    button(root, "restart", () => this.round?.standing.undo && begin(this.round.start));
    button(root, "shuffle", () => this.shuffle());
    button(root, "new", () => this.chooser.open(this.round?.standing.scene));
    addEventListener("keydown", (event) => this.press(event));
  }

  open(asked: Fields | undefined): void {
    this.chooser.close();
    const { id, fields = { ...newPuzzle(USUAL, seed()) } } = this.bookmark.find(asked);
    if (address("play", fields) !== this.round?.address) this.start(fields);
    this.root.classList.toggle("broken", !this.round);
    if (this.round) this.bookmark.open(id, this.round.address);
    this.refresh();
  }

  close(): void {
    this.chooser.close();
    this.engine.stop("replaced");
  }

  private start(fields: Fields): void {
    this.engine.stop("replaced");
    this.round = undefined;
    this.wantsHint = false;
    this.board.clear();
    this.goal.clear();
    try {
      this.round = new Round(fields, this.engine, () => this.refresh());
    } catch (error) {
      say(this.root, "error", `The link holds no puzzle; it may be cut off. ${messageOf(error)}`);
      say(this.root, "message", "");
      this.link("mend", setupOf(fields));
      return;
    }
    const { setup } = this.round.standing;
    const { goal } = preview(setup);
    if (goal) this.goal.show(goal);
    say(this.root, "caption", CAPTIONS.get(setup.goal) ?? "Goal");
    say(this.root, "counting", setup.metric ? `Moves (${setup.metric})` : "Moves made");
  }

  private shuffle(): void {
    try {
      if (this.round) begin(shuffle(this.round.standing.setup, seed()));
    } catch (error) {
      say(this.root, "error", sentence(messageOf(error)));
    }
  }

  private press(event: KeyboardEvent): void {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (this.root.hidden || isModified || this.chooser.isOpen) return;
    const [way, key] = [ARROWS[event.key], event.key.toLowerCase()];
    if (way) this.change((game) => game.push(way));
    else if (key === "u") this.change((game) => game.undo());
    else if (key === "b") this.change((game) => game.chooseNextBlank());
    else if (key === "h") this.hint();
    else return;
    event.preventDefault();
  }

  private hint(): void {
    if (!this.round) return;
    this.wantsHint = true;
    this.round.isCancelled = false;
    this.round.failure = undefined;
    this.refresh();
  }

  private change(action: (game: Game) => void): void {
    const before = this.round?.standing.chosenBlank;
    const hasMoved = this.round?.change(action);
    if (hasMoved || this.round?.standing.chosenBlank !== before) this.wantsHint = false;
    if (hasMoved && this.round) this.bookmark.advance(this.round.address);
    this.refresh();
  }

  private refresh(): void {
    const { round, root } = this;
    if (!round) return;
    round.consult(this.wantsHint);
    const { advice, isSolved } = round.standing;
    const hint = this.wantsHint && !isSolved && !advice?.isStale ? advice?.hint : undefined;
    // Its arrow key should follow a hint.
    if (hint) round.change((game) => game.chooseHintedBlank());
    const { scene, setup, undo, movesMade, chosenBlank } = round.standing;
    const marks = { ring: hint?.cell, dot: chosenBlank };
    this.board.show(scene, marks, hint?.cell ?? chosenBlank ?? scene.blank);
    const obstacle = round.obstacle && `This board cannot reach its goal. ${round.obstacle}`;
    say(root, "made", number(movesMade));
    say(root, "left", this.movesLeft(round));
    say(root, "message", hint ? `Slide ${slide(hint)}.` : isSolved ? praise(round) : "");
    say(root, "error", obstacle ?? ((this.wantsHint && round.failure) || ""));
    root.classList.toggle("solved", isSolved);
    part(root, "several").hidden = chosenBlank === undefined;
    const isOver = isSolved && undo !== "";
    part(root, "hint").hidden = isOver;
    part(root, "review").hidden = !isOver;
    dim(part(root, "undo"), undo === "");
    dim(part(root, "restart"), undo === "");
    dim(part(root, "hint"), isSolved || obstacle !== undefined);
    this.link("explain", setup);
  }

  private movesLeft({ standing: { advice, isSolved }, obstacle, wasProven }: Round): string {
    if (isSolved) return "0";
    if (obstacle) return "no way";
    // Where proofs come, the next is only a moment away.
    if (this.engine.isBusy && (!advice || (advice.isStale && wasProven))) return "…";
    if (!advice) return "unknown";
    return `${advice.isShortest ? "" : "at most "}${number(advice.movesLeft)}`;
  }

  private link(name: string, setup: Setup): void {
    find(this.root, `.${name}`, HTMLAnchorElement).href = address("solve", setup);
  }
}

function begin(setup: Setup): void {
  visit(address("play", setup));
}

function praise({ standing: { movesMade }, par }: Round): string {
  const solved = `Solved in ${counted(movesMade, "move")}`;
  if (par === undefined) return `${solved}.`;
  return par === movesMade ? `${solved}, the fewest possible.` : `${solved}. The fewest is ${par}.`;
}
