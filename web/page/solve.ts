// The Solve view: two boards, a choice of search, and what each search cost.

import { type Fields, publish, type View } from "./address";
import { find, make, part } from "./dom";
import { BoardEditor } from "./editor";
import { Engine } from "./engine";
import { isSolvable, SolutionCard } from "./solution";
import { Game, menus, type Report, type Written } from "./wasm/slidetab";
import { duration, messageOf, number } from "./words";

const EXAMPLE: Fields = { board: "8 6 7/2 5 4/3 0 1", goal: "standard" };

export class SolveView implements View {
  private hasOpened = false;
  private readonly menus = menus();
  private readonly engine: Engine;
  private readonly card: SolutionCard;
  private readonly board: BoardEditor;
  private readonly goal: BoardEditor;
  private readonly algorithm: HTMLSelectElement;
  private readonly heuristic: HTMLSelectElement;
  private readonly runs: HTMLTableElement;
  private readonly error: HTMLElement;

  constructor(root: HTMLElement, library: WebAssembly.Module) {
    const editor = (name: string): BoardEditor => {
      const field = find(root, `[name=${name}]`, HTMLTextAreaElement);
      return new BoardEditor(field, part(root, `arrange-${name}`), () => this.edit());
    };
    this.engine = new Engine(part(root, "activity"), library);
    this.card = new SolutionCard(part(root, "solution"));
    this.board = editor("board");
    this.goal = editor("goal");
    this.runs = find(root, ".runs", HTMLTableElement);
    this.error = part(root, "error");
    this.algorithm = find(root, "[name=algorithm]", HTMLSelectElement);
    this.algorithm.append(group("Blind", this.menus.blind), group("Informed", this.menus.informed));
    this.algorithm.addEventListener("change", () => this.offerHeuristics());
    this.heuristic = find(root, "[name=heuristic]", HTMLSelectElement);
    this.heuristic.append(...this.menus.heuristics.map((name) => new Option(name)));
    find(root, "form", HTMLFormElement).addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await this.solve()) this.card.reveal();
    });
  }

  open(asked: Fields | undefined): void {
    const fields = asked ?? (this.hasOpened ? undefined : EXAMPLE);
    this.hasOpened = true;
    if (fields) {
      this.board.field.value = fields.board ?? "";
      this.goal.field.value = fields.goal ?? "";
      choose(this.algorithm, fields.algorithm, "automatic");
      choose(this.heuristic, fields.heuristic, "manhattan");
      this.offerHeuristics();
      this.edit();
      void this.solve();
    } else {
      this.publish();
    }
  }

  close(): void {
    this.card.player.pause();
  }

  private get puzzle(): Written {
    return { board: this.board.field.value, goal: this.goal.field.value };
  }

  private publish(): void {
    const fields: Fields = { ...this.puzzle };
    if (this.algorithm.value !== "automatic") fields.algorithm = this.algorithm.value;
    if (!this.heuristic.disabled) fields.heuristic = this.heuristic.value;
    publish("solve", fields);
  }

  private offerHeuristics(): void {
    this.heuristic.disabled = !this.menus.informed.includes(this.algorithm.value);
  }

  /** Forgets all that was said of the old puzzle, and previews the new one. */
  private edit(): void {
    this.engine.stop("replaced");
    this.card.say("", "The verdict and the solution will appear here.");
    this.runs.tBodies[0]?.replaceChildren();
    this.runs.hidden = true;
    const game = this.read();
    this.board.preview(game?.scene());
    this.goal.preview(game?.goalScene());
    this.publish();
  }

  private read(): Game | undefined {
    try {
      const game = new Game(this.puzzle.board, this.puzzle.goal);
      this.error.textContent = "";
      return game;
    } catch (error) {
      this.error.textContent = messageOf(error);
      return undefined;
    }
  }

  /** Resolves to whether there is a verdict. */
  private async solve(): Promise<boolean> {
    if (!this.read()) return false;
    const { puzzle } = this;
    const search = { algorithm: this.algorithm.value, heuristic: this.heuristic.value };
    this.publish();
    this.card.say("Solving…");
    try {
      const report = await this.engine.solve({ ...puzzle, ...search });
      if (report === "cancelled") this.card.say("Cancelled");
      if (typeof report === "string") return false;
      this.card.show(puzzle, report);
      if (isSolvable(report)) this.record(report);
      return true;
    } catch (error) {
      this.card.say("The search failed");
      this.error.textContent = messageOf(error);
      return false;
    }
  }

  private record({ search, answer, expanded }: Report): void {
    const { moves, nodes, seconds } = answer;
    const cells = [
      search,
      moves === undefined ? "unfinished" : number(moves.length),
      number(nodes),
      expanded === undefined ? "–" : number(expanded),
      duration(seconds),
    ];
    this.runs.tBodies[0]?.append(make("tr", "", ...cells.map((cell) => make("td", "", cell))));
    this.runs.hidden = false;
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
