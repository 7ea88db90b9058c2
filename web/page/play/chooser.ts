// The dialog for a new game. Nothing happens to the game in hand until a new one is started.

import { type Choice, menus, newPuzzle, type Setup } from "#wasm";
import { button, field, onSubmit, say } from "../dom";
import { Saved } from "../saved";
import { messageOf, sentence } from "../words";

export const USUAL: Choice = { rows: 3, cols: 3, colours: 0, goal: "standard", metric: "" };

export function seed(): number {
  return Math.random() * 2 ** 32;
}

export class Chooser {
  private readonly last = new Saved<Choice>("localStorage", "choice");
  private readonly rows: HTMLInputElement;
  private readonly cols: HTMLInputElement;
  private readonly colours: HTMLSelectElement;
  private readonly goal: HTMLSelectElement;
  private readonly metric: HTMLSelectElement;

  constructor(
    private readonly dialog: HTMLDialogElement,
    private readonly onStart: (setup: Setup) => void,
  ) {
    this.rows = field(dialog, "rows", HTMLInputElement);
    this.cols = field(dialog, "cols", HTMLInputElement);
    this.colours = field(dialog, "colours", HTMLSelectElement);
    this.goal = field(dialog, "goal", HTMLSelectElement);
    this.goal.append(...[...menus().goals, "random"].map((name) => new Option(name)));
    this.metric = field(dialog, "metric", HTMLSelectElement);
    for (const preset of dialog.querySelectorAll<HTMLElement>("[data-side]")) {
      const { side, colours = 0, goal = USUAL.goal } = preset.dataset;
      const choice = { rows: Number(side), cols: Number(side), colours: Number(colours), goal };
      preset.addEventListener("click", () => this.start({ ...USUAL, ...choice }));
    }
    button(dialog, "close", () => this.close());
    dialog.addEventListener("input", () => say(dialog, "error", ""));
    onSubmit(dialog, "form", () =>
      this.start({
        rows: this.rows.valueAsNumber,
        cols: this.cols.valueAsNumber,
        colours: Number(this.colours.value),
        goal: this.goal.value,
        metric: this.metric.value,
      }),
    );
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  /** Offers the last choice, in the size of the game in hand. */
  open(size: { rows: number; cols: number } | undefined): void {
    const choice = { ...USUAL, ...this.last.get(), ...size };
    for (const name of ["rows", "cols", "colours", "goal", "metric"] as const) {
      this[name].value = String(choice[name]);
    }
    say(this.dialog, "error", "");
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  private start(choice: Choice): void {
    try {
      this.onStart(newPuzzle(choice, seed()));
      this.last.set(choice);
      this.close();
    } catch (error) {
      say(this.dialog, "error", sentence(messageOf(error)));
    }
  }
}
