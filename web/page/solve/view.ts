// The Solve view: two boards, their rules, a choice of search, and what each search cost.

import { type Edit, menus, preview, type Setup, type Side } from "#wasm";
import { address, type Fields, setupOf } from "../address";
import { button, dim, field, find, make, onSubmit, part, say, TextFields } from "../dom";
import { Engine, type Library } from "../engine";
import { publish, type View, visit } from "../history";
import { Saved } from "../saved";
import { isSolvable, SolutionCard } from "../solution";
import { messageOf } from "../words";
import { Comparison } from "./comparison";
import { Drafts } from "./draft";
import { BoardEditor } from "./editor";

const EXAMPLE: Fields = { board: "8 6 7/2 5 4/3 0 1", goal: "standard" };

export class SolveView implements View {
  private hasOpened = false;
  /** What is wrong with the boards or their rules. */
  private fault: string | undefined;
  private drafts = new Drafts(setupOf(EXAMPLE));
  /** The address of the search that was last cancelled, which only the button starts again. */
  private readonly cancelled = new Saved<string>("sessionStorage", "cancelled");
  private readonly menus = menus();
  private readonly engine: Engine;
  private readonly card: SolutionCard;
  private readonly comparison: Comparison;
  private readonly fields: TextFields<Setup>;
  private readonly editors: Record<Side, BoardEditor>;
  private readonly algorithm: HTMLSelectElement;
  private readonly heuristic: HTMLSelectElement;

  constructor(
    private readonly root: HTMLElement,
    library: Library,
  ) {
    this.engine = new Engine(part(root, "activity"), library);
    this.card = new SolutionCard(part(root, "solution"));
    this.comparison = new Comparison(find(root, ".runs", HTMLTableElement));
    this.fields = new TextFields<Setup>(root, ["board", "goal", "blanks", "metric"], () => {
      this.drafts.type(this.setup);
      this.edit();
    });
    this.editors = { board: this.editor("board"), goal: this.editor("goal") };
    part(root, "tools").addEventListener("change", () => {
      for (const editor of Object.values(this.editors)) editor.hold(undefined);
      say(root, "error", this.fault ?? "");
    });
    this.algorithm = field(root, "algorithm", HTMLSelectElement);
    this.algorithm.append(group("Blind", this.menus.blind), group("Informed", this.menus.informed));
    this.heuristic = field(root, "heuristic", HTMLSelectElement);
    this.heuristic.append(...this.menus.heuristics.map((name) => new Option(name)));
    for (const menu of [this.algorithm, this.heuristic]) {
      menu.addEventListener("change", () => this.settle());
    }
    button(root, "undo", () => this.drafts.canUndo && this.put(this.drafts.undo()));
    button(root, "play", () => this.fault || visit(address("play", this.setup)));
    onSubmit(root, "form", () => void this.solve("button"));
  }

  open(asked: Fields | undefined): void {
    const fields = asked ?? (this.hasOpened ? undefined : EXAMPLE);
    const isShown = this.hasOpened && (!fields || address("solve", fields) === this.address);
    this.hasOpened = true;
    if (isShown || !fields) {
      publish(this.address);
      return;
    }
    const setup = setupOf(fields);
    this.fields.value = { ...setup, metric: /^m/i.test(setup.metric) ? "multi-tile" : "" };
    choose(this.algorithm, fields.algorithm, "automatic");
    choose(this.heuristic, fields.heuristic, "manhattan");
    this.drafts = new Drafts(this.setup);
    this.edit();
    if (this.address === this.cancelled.get()) this.sayCancelled();
    else void this.solve(asked ? "link" : "example");
  }

  close(): void {
    this.card.player.pause();
  }

  private get setup(): Setup {
    return this.fields.value;
  }

  private get address(): string {
    const algorithm = this.algorithm.value === "automatic" ? "" : this.algorithm.value;
    const heuristic = this.heuristic.disabled ? "" : this.heuristic.value;
    return address("solve", { ...this.setup, algorithm, heuristic });
  }

  private editor(side: Side): BoardEditor {
    const tool = (): Edit["tool"] =>
      find(this.root, "[name=tool]:checked", HTMLInputElement).value as Edit["tool"];
    return new BoardEditor(part(this.root, `arrange-${side}`), tool, (edit) => {
      try {
        this.put(this.drafts.click({ ...edit, side }));
      } catch (error) {
        say(this.root, "error", messageOf(error));
      }
    });
  }

  private put(setup: Setup): void {
    this.fields.value = setup;
    this.edit();
  }

  private sayCancelled(): void {
    this.card.say("Cancelled", "Press Solve to search again.");
  }

  /** Forgets all that was said of the old puzzle, and previews the new one. */
  private edit(): void {
    this.engine.stop("replaced");
    this.card.say("", "The verdict and the solution will appear here.");
    const { board, goal, fault, canonical } = preview(this.setup);
    this.comparison.turnTo(canonical ? address("solve", canonical) : "");
    this.fault = fault;
    this.editors.board.preview(board);
    this.editors.goal.preview(goal);
    dim(find(this.root, "button.play", HTMLElement), fault !== undefined);
    dim(part(this.root, "undo"), !this.drafts.canUndo);
    this.settle();
  }

  /** Brings the heuristics, the error and the address in line with the fields. */
  private settle(): void {
    this.heuristic.disabled = !this.menus.informed.includes(this.algorithm.value);
    say(this.root, "error", this.fault ?? "");
    publish(this.address);
  }

  /** A search that a link has started adds no second row to the comparison. */
  private async solve(origin: "button" | "link" | "example"): Promise<void> {
    this.settle();
    if (this.fault) return part(this.root, "error").scrollIntoView({ block: "nearest" });
    const { setup, address } = this;
    this.cancelled.set(undefined);
    const question = { setup, algorithm: this.algorithm.value, heuristic: this.heuristic.value };
    this.card.say("Solving…");
    try {
      const report = await this.engine.run({ kind: "solve", question });
      if (report === "cancelled") {
        this.cancelled.set(address);
        this.sayCancelled();
      }
      if (typeof report === "string") return;
      this.card.show(setup, report);
      const isNew = origin === "button" || !this.comparison.has(report);
      if (isSolvable(report) && isNew) this.comparison.add(report);
    } catch (error) {
      this.card.say("The search failed", messageOf(error));
    }
    if (origin !== "example") this.card.reveal();
  }
}

function group(label: string, names: string[]): HTMLOptGroupElement {
  const options = make("optgroup", "", ...names.map((name) => new Option(name)));
  options.label = label;
  return options;
}

function choose(menu: HTMLSelectElement, value: string | undefined, usual: string): void {
  menu.value = value ?? usual;
  if (menu.selectedIndex < 0) menu.value = usual;
}
