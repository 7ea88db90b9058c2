// The Review view: a puzzle, the moves that were played on it, and what each of them lost.

import type { Setup } from "#wasm";
import { type Fields, shownSetupOf } from "../address";
import { onSubmit, part, reveal, say, TextFields } from "../dom";
import { Engine, type Library } from "../engine";
import { FormView, type Origin } from "../form";
import { publish } from "../history";
import { messageOf } from "../words";
import { ReviewCard } from "./card";

const EXAMPLE: Fields = { board: "4 1 3/7 2 6/0 5 8", moves: "URLURRLDDR" };

export class ReviewView extends FormView {
  protected readonly card: ReviewCard;
  private readonly engine: Engine;
  private readonly fields: TextFields<Setup & { notation: string; moves: string }>;

  constructor(
    private readonly root: HTMLElement,
    library: Library,
  ) {
    super("Review", EXAMPLE);
    this.engine = new Engine(part(root, "activity"), library);
    this.card = new ReviewCard(part(root, "review"));
    // The moves come last, so that a link that is cut off still holds the start of its game.
    const names = ["board", "goal", "blanks", "metric", "notation", "moves"] as const;
    this.fields = new TextFields(root, [...names], () => this.edit());
    onSubmit(root, "form", () => void this.answer("button"));
  }

  protected read(): Fields {
    return { ...this.fields.value };
  }

  protected write(fields: Fields): void {
    const notation = ["tile", "numbers"].find((name) => name === fields.notation) ?? "";
    this.fields.value = { ...shownSetupOf(fields), notation, moves: fields.moves ?? "" };
    this.edit();
  }

  protected async answer(origin: Origin): Promise<void> {
    const { root } = this;
    const { moves, notation, ...setup } = this.fields.value;
    this.edit();
    this.card.say("Reviewing…");
    try {
      const job = { kind: "review", setup, moves, notation } as const;
      const review = await this.resultOf(this.engine.run(job));
      if (!review) return;
      this.card.show(setup, review);
      if (origin !== "example") reveal(part(root, "review"));
    } catch (error) {
      this.edit();
      say(root, "error", messageOf(error));
      part(root, "error").scrollIntoView({ block: "nearest" });
    }
  }

  /** Forgets all that was said of the old game. */
  private edit(): void {
    this.engine.stop("replaced");
    this.card.say("", "The review will appear here.");
    say(this.root, "error", "");
    if (!this.root.hidden) publish(this.address);
  }
}
