// One game, and what the solver has said of it.

import { Game, type HintCall, type Plan, type Setup, type Standing } from "#wasm";
import { address, type Fields, setupOf } from "../address";
import type { Engine } from "../engine";
import { messageOf, sentence } from "../words";

/** The seconds for a proof that is expected, which nobody has to wait for. */
const PROOF_TIME = 20;

export class Round {
  standing: Standing;
  /** The fewest moves from the start, once proven. */
  par: number | undefined;
  /** Why the goal cannot be reached, if it cannot. */
  obstacle: string | undefined;
  /** Why the last search gave no solution. */
  failure: string | undefined;
  /** Whether the solver's last solution was proven shortest. */
  wasProven = false;
  /** After a cancel, the solver rests until a hint is asked for. */
  isCancelled = false;
  private hasAskedForPar = false;
  /** The board of the last search, and whether that had the time for a proof. */
  private asked: { board: string; isForProof: boolean } | undefined;
  private readonly game: Game;

  /** Throws if the fields make no puzzle. `onChange` hears of the solver's answers. */
  constructor(
    fields: Fields,
    private readonly engine: Engine,
    private readonly onChange: () => void,
  ) {
    this.game = new Game(setupOf(fields), fields.undo ?? "");
    this.standing = this.game.standing();
  }

  get address(): string {
    return address("play", { ...this.standing.setup, undo: this.standing.undo });
  }

  get reviewAddress(): string {
    return address("review", { ...this.start, moves: this.game.moves().trim() });
  }

  get start(): Setup {
    return this.game.start();
  }

  /** Acts on the game, and says whether the position has changed. */
  change(action: (game: Game) => void): boolean {
    const before = this.standing.undo;
    action(this.game);
    this.standing = this.game.standing();
    if (this.standing.undo !== before) this.failure = undefined;
    return this.standing.undo !== before;
  }

  /** Asks the solver whatever is not yet known. Only a wanted hint interrupts another search. */
  consult(wantsHint: boolean): void {
    const { setup, advice, isSolved, expectsProof } = this.standing;
    if (this.isCancelled || this.obstacle || this.failure) return;
    const needsPlan = !isSolved && advice?.isStale !== false;
    const last = this.asked?.board === setup.board ? this.asked : undefined;
    if (this.engine.isBusy && !(wantsHint && needsPlan && last?.isForProof !== false)) return;
    if (needsPlan) {
      void this.ask(this.game.question(), false);
    } else if (isSolved && this.par === undefined && !this.hasAskedForPar) {
      void this.ask(new Game(this.start, "").question(), expectsProof);
    } else if (expectsProof && !advice?.isShortest && !last?.isForProof) {
      void this.ask(this.game.question(), true);
    }
  }

  private async ask(question: HintCall, isForProof: boolean): Promise<void> {
    this.asked = { board: question.board, isForProof };
    const call = isForProof ? { ...question, time_limit: PROOF_TIME } : question;
    try {
      const plan = await this.engine.run({ kind: "call", asked: "hint", call });
      if (plan === "replaced") return;
      if (plan === "cancelled") this.isCancelled = true;
      else this.learn(plan as Plan);
    } catch (error) {
      this.failure = `The solver found no way from here: ${messageOf(error)}.`;
    }
    this.onChange();
  }

  private learn(plan: Plan): void {
    if (plan.board === this.start.board) {
      this.hasAskedForPar = true;
      if (plan.optimal) this.par = plan.length;
    }
    if (plan.obstacle) this.obstacle = sentence(plan.obstacle);
    this.change((game) => game.learn(plan));
    this.wasProven = plan.optimal;
  }
}
