// The Tasks view: a judge's file, its answers a page at a time, and a replay of any one.

import type { Answers, Detail, Format } from "#wasm";
import { button, dim, download, field, make, onSubmit, part, say } from "../dom";
import { Engine, type Library } from "../engine";
import type { View } from "../history";
import { isSolvable, SolutionCard } from "../solution";
import { counted, messageOf, number, sentence } from "../words";
import { TaskSource } from "./source";

/** How many answers are listed at a time. */
const PAGE = 100;

/** A file that has been answered. */
interface Answered {
  file: Blob;
  format: Format;
  answers: Answers;
}

export class TasksView implements View {
  private answered: Answered | undefined;
  private listed: Detail[] = [];
  /** Counts the changes of the input, so that late answers to an old one are dropped. */
  private turn = 0;
  private readonly engine: Engine;
  private readonly card: SolutionCard;
  private readonly source: TaskSource;
  private readonly wanted: HTMLInputElement;

  constructor(
    private readonly root: HTMLElement,
    library: Library,
  ) {
    this.engine = new Engine(part(root, "activity"), library);
    this.card = new SolutionCard(part(root, "solution"));
    this.source = new TaskSource(root, {
      change: () => this.reset(),
      arrive: () => this.attempt(() => this.answer()),
      fail: (error) => say(root, "error", messageOf(error)),
    });
    this.wanted = field(root, "number", HTMLInputElement);
    onSubmit(root, "form.input", () => this.attempt(() => this.answer()));
    onSubmit(root, "form.pages", () => this.attempt(() => this.goTo(this.wanted.valueAsNumber)));
    button(root, "earlier", () => this.attempt(() => this.turnTo(this.skip - PAGE)));
    button(root, "later", () => this.attempt(() => this.turnTo(this.skip + PAGE)));
    button(root, "save", () => {
      const letters = this.answered?.answers.letters ?? "";
      download("answers.txt", letters.replaceAll("Y", "Yes\n").replaceAll("N", "No\n"));
    });
    this.reset();
  }

  open(): void {}

  close(): void {
    this.card.player.pause();
  }

  private get count(): number {
    return this.answered?.answers.letters.length ?? 0;
  }

  /** How many tasks come before those listed. */
  private get skip(): number {
    return (this.listed[0]?.number ?? 1) - 1;
  }

  private reset(): void {
    this.turn++;
    this.engine.stop("replaced");
    this.answered = undefined;
    this.card.say("", "The answers will appear here. Choose one to replay its task.");
    say(this.root, "error", "");
    say(this.root, "summary", "");
    this.list([]);
  }

  private async answer(): Promise<void> {
    this.reset();
    const { turn, source, root } = this;
    const { format } = source.input;
    const file = await source.read();
    if (turn !== this.turn) return;
    const answers = await this.engine.run({ kind: "answer", file, format });
    if (answers === "cancelled") say(root, "summary", "Cancelled");
    if (typeof answers === "string") return;
    this.answered = { file, format, answers };
    this.wanted.max = String(this.count);
    source.markAnswered();
    source.mark(answers.fault?.line);
    say(root, "error", answers.fault?.message ?? "");
    say(root, "summary", tally(answers));
    if (this.count > 0) this.card.say("", "Choose an answer to replay its task.");
    await this.turnTo(0);
    // On a narrow screen either lies out of sight of the button.
    part(root, answers.fault ? "error" : "summary").scrollIntoView({ block: "nearest" });
  }

  private async turnTo(skip: number): Promise<void> {
    if (!this.answered || skip < 0 || skip >= this.count) return;
    const { file, format } = this.answered;
    const count = Math.min(PAGE, this.count - skip);
    const details = await this.engine.run({ kind: "describe", file, format, skip, count });
    if (typeof details !== "string") this.list(details);
  }

  private async goTo(wanted: number): Promise<void> {
    const skip = Math.floor((wanted - 1) / PAGE) * PAGE;
    if (skip !== this.skip || this.listed.length === 0) await this.turnTo(skip);
    const task = this.listed.find(({ number }) => number === wanted);
    if (task) await this.replay(task);
  }

  private list(tasks: Detail[]): void {
    const { root, count } = this;
    this.listed = tasks;
    part(root, "answers").replaceChildren(...tasks.map((task) => this.row(task)));
    part(root, "answers").scrollTop = 0;
    part(root, "pages").hidden = count === 0;
    part(root, "turns").hidden = count <= PAGE;
    dim(part(root, "earlier"), this.skip === 0);
    dim(part(root, "later"), this.skip + PAGE >= count);
  }

  private answerTo(task: Detail): "Yes" | "No" {
    return this.answered?.answers.letters[task.number - 1] === "Y" ? "Yes" : "No";
  }

  private row(task: Detail): HTMLElement {
    const answer = this.answerTo(task);
    const row = make(
      "button",
      "",
      make("span", "note", number(task.number)),
      make("b", answer.toLowerCase(), answer),
      make("span", "", grounds(task, answer)),
    );
    row.type = "button";
    row.addEventListener("click", () => this.attempt(() => this.replay(task)));
    return make("li", "", row);
  }

  private async replay(task: Detail): Promise<void> {
    part(this.root, "answers")
      .querySelectorAll("button")
      .forEach((row, index) => {
        row.ariaCurrent = this.listed[index] === task ? "true" : null;
        if (row.ariaCurrent) row.scrollIntoView({ block: "nearest" });
      });
    const answer = this.answerTo(task);
    const verdict = `Task ${number(task.number)}: ${answer}, ${grounds(task, answer)}`;
    const boards = `A is ${task.board} and B is ${task.goal}.`;
    this.card.say(verdict, boards);
    const { blanks, metric } = this.source.input.format;
    const setup = { board: task.board, goal: task.goal, blanks, metric };
    const within = answer === "Yes" ? task.within : undefined;
    const question = { setup, algorithm: "automatic", within };
    const report = await this.engine.run({ kind: "solve", question });
    if (typeof report === "string") return;
    const { optimal, reason = "" } = report.answer;
    const doubt = optimal ? "" : "This solution is not proven shortest.";
    this.card.show(
      setup,
      report,
      verdict,
      `${boards} ${isSolvable(report) ? doubt : sentence(reason)}`,
    );
    this.card.reveal();
  }

  private attempt(work: () => Promise<void>): void {
    work().catch((error) => say(this.root, "error", messageOf(error)));
  }
}

function tally({ letters: { length }, yes, announced, fault }: Answers): string {
  if (announced === undefined) return "";
  const tasks = `${number(announced)} task${announced === "1" ? "" : "s"}`;
  const answered = fault ? `${number(length)} of ${tasks}` : tasks;
  return `${answered}: ${number(yes)} Yes, ${number(length - yes)} No`;
}

function grounds({ distance, within }: Detail, answer: "Yes" | "No"): string {
  if (distance === "unreachable") return "B cannot be reached";
  if (distance !== "unknown") return `it takes ${counted(distance, "move")}, and K is ${within}`;
  return `it takes ${answer === "Yes" ? "at most" : "more than"} K moves, and K is ${within}`;
}
