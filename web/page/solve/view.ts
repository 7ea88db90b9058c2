// The Solve view: two boards, their rules, a choice of search, and what each search cost.

import { type Edit, menus, preview, type Setup, type Side } from "#wasm";
import { address, type Fields, setupOf, shownSetupOf } from "../address";
import { button, dim, field, find, make, onSubmit, part, reveal, say, TextFields } from "../dom";
import { Engine, type Library } from "../engine";
import { FormView, type Origin } from "../form";
import { publish, visit } from "../history";
import { isSolvable, SolutionCard } from "../solution";
import { messageOf } from "../words";
import { Comparison } from "./comparison";
import { Drafts } from "./draft";
import { BoardEditor } from "./editor";

const EXAMPLE: Fields = { board: "8 6 7/2 5 4/3 0 1", goal: "standard" };

export class SolveView extends FormView {
  protected readonly card: SolutionCard;
  /** What is wrong with the boards or their rules. */
  private fault: string | undefined;
  private drafts = new Drafts(setupOf(EXAMPLE));
  private readonly menus = menus();
  private readonly engine: Engine;
  private readonly comparison: Comparison;
  private readonly fields: TextFields<Setup>;
  private readonly editors: Record<Side, BoardEditor>;
  private readonly algorithm: HTMLSelectElement;
  private readonly heuristic: HTMLSelectElement;

  constructor(
    private readonly root: HTMLElement,
    library: Library,
  ) {
    super("Solve", EXAMPLE);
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
    onSubmit(root, "form", () => void this.answer("button"));
  }

  protected read(): Fields {
    const algorithm = this.algorithm.value === "automatic" ? "" : this.algorithm.value;
    const heuristic = this.heuristic.disabled ? "" : this.heuristic.value;
    return { ...this.setup, algorithm, heuristic };
  }

  protected write(fields: Fields): void {
    this.fields.value = shownSetupOf(fields);
    choose(this.algorithm, fields.algorithm, "automatic");
    choose(this.heuristic, fields.heuristic, "manhattan");
    this.drafts = new Drafts(this.setup);
    this.edit();
  }

  /** A search that a link has started adds no second row to the comparison. */
  protected async answer(origin: Origin): Promise<void> {
    this.settle();
    if (this.fault) return part(this.root, "error").scrollIntoView({ block: "nearest" });
    const { setup } = this;
    const question = { setup, algorithm: this.algorithm.value, heuristic: this.heuristic.value };
    this.card.say("Solving…");
    try {
      const report = await this.resultOf(this.engine.run({ kind: "solve", question }));
      if (!report) return;
      this.card.show(setup, report);
      const isNew = origin === "button" || !this.comparison.has(report);
      if (isSolvable(report) && isNew) this.comparison.add(report);
    } catch (error) {
      this.card.say("The search failed", messageOf(error));
    }
    if (origin !== "example") reveal(part(this.root, "solution"));
  }

  private get setup(): Setup {
    return this.fields.value;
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
