// One game, and what the solver has said of it.

import { Game, type HintCall, type Plan, type Setup, type Standing } from "#wasm";
import { address, type Fields, setupOf } from "../address";
import type { Engine } from "../engine";
import { messageOf, sentence } from "../words";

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
  /** The board of the solver's last answer. */
  private answered: string | undefined;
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

  /** Asks the solver whatever is not yet known. A search that is under way is left to finish. */
  consult(): void {
    const { setup, advice, isSolved } = this.standing;
    if (this.engine.isBusy || this.isCancelled || this.obstacle || this.failure) return;
    const mayBeProven = advice?.expectsProof && this.answered !== setup.board;
    if (isSolved && this.par === undefined && !this.hasAskedForPar) {
      void this.ask(new Game(this.start, "").question());
    } else if (!isSolved && (advice?.isStale !== false || mayBeProven)) {
      void this.ask(this.game.question());
    }
  }

  private async ask(call: HintCall): Promise<void> {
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
    this.answered = plan.board;
    this.wasProven = plan.optimal;
  }
}
