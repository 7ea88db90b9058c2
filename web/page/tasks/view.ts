// The Tasks view: a judge's file, its answers a page at a time, and a replay of any one.

import type { Answers, Detail, Format, Update } from "#wasm";
import { button, download, field, onSubmit, part, reveal, say } from "../dom";
import { Engine, type Library } from "../engine";
import type { View } from "../history";
import { isSolvable, SolutionCard } from "../solution";
import { counted, messageOf, number, sentence } from "../words";
import { AnswerList, grounds, PAGE } from "./list";
import { TaskSource } from "./source";

export class TasksView implements View {
  /** The file whose answers are listed, once the work on them has ended. */
  private answered: { file: Blob; format: Format } | undefined;
  private readonly list: AnswerList;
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
    this.list = new AnswerList(root, (task) => this.attempt(() => this.goTo(task)));
    this.source = new TaskSource(root, {
      change: () => this.reset(),
      arrive: () => this.attempt(() => this.answer()),
      fail: (error) => say(root, "error", messageOf(error)),
    });
    this.wanted = field(root, "number", HTMLInputElement);
    onSubmit(root, "form.input", () => this.attempt(() => this.answer()));
    onSubmit(root, "form.pages", () => this.attempt(() => this.goTo(this.wanted.valueAsNumber)));
    button(root, "earlier", () => this.attempt(() => this.turnTo(this.list.skip - PAGE)));
    button(root, "later", () => this.attempt(() => this.turnTo(this.list.skip + PAGE)));
    button(root, "save", () => {
      const { letters } = this.list;
      download("answers.txt", letters.replaceAll("Y", "Yes\n").replaceAll("N", "No\n"));
    });
    this.reset();
  }

  open(): void {}

  close(): void {
    this.card.player.pause();
  }

  private reset(): void {
    this.turn++;
    this.engine.stop("replaced");
    this.answered = undefined;
    this.card.say("", "The answers will appear here. Choose one to replay its task.");
    say(this.root, "error", "");
    say(this.root, "summary", "");
    this.list.letters = "";
    this.list.turnTo(0);
  }

  private async answer(): Promise<void> {
    this.reset();
    const { turn, source, list, root } = this;
    const { format } = source;
    const file = await source.read();
    if (turn !== this.turn) return;
    const job = { kind: "answer", file, format } as const;
    const answers = await this.engine.run(job, (update) => this.hear(update));
    if (answers === "replaced") return;
    this.answered = { file, format };
    if (answers === "cancelled") {
      source.settle(false);
      say(root, "summary", this.interim("Cancelled at"));
    } else {
      this.finish(answers);
    }
    if (list.count > 0) this.card.say("", "Choose an answer to replay its task.");
    await this.describe();
  }

  private hear(update: Update): void {
    const { list } = this;
    if (update.kind === "answering") list.extend(list.letters + update.letters);
    this.wanted.max = String(list.letters.length);
    say(this.root, "summary", this.interim("Working on"));
  }

  private interim(state: string): string {
    const done = this.list.letters.length;
    const before = done > 0 ? `, after ${counted(done, "answer")}` : "";
    return `${state} task ${number(done + 1)}${before}`;
  }

  private finish(answers: Answers): void {
    const { source, root } = this;
    const { letters, fault } = answers;
    this.list.extend(letters);
    this.wanted.max = String(letters.length);
    // A fault in the first task is most often that of the fields.
    if (letters !== "" || !fault) source.settle(true);
    source.mark(fault?.line);
    say(root, "error", fault?.message ?? "");
    say(root, "summary", tally(answers));
    // On a narrow screen either lies out of sight of the button.
    part(root, fault ? "error" : "summary").scrollIntoView({ block: "nearest" });
  }

  private async turnTo(skip: number): Promise<void> {
    if (skip < 0 || skip >= this.list.letters.length) return;
    this.list.turnTo(skip);
    await this.describe();
  }

  private async describe(): Promise<void> {
    const { skip, count } = this.list;
    if (!this.answered || count === 0) return;
    const details = await this.engine.run({ kind: "describe", ...this.answered, skip, count });
    if (typeof details !== "string") this.list.describe(details);
  }

  private async goTo(wanted: number): Promise<void> {
    const { list } = this;
    const skip = Math.floor((wanted - 1) / PAGE) * PAGE;
    if (skip !== list.skip) list.turnTo(skip);
    list.select(wanted);
    if (!this.answered)
      this.card.say("", "A task can be replayed once the work ends or is cancelled.");
    if (!list.detailOf(wanted)) await this.describe();
    const task = list.detailOf(wanted);
    if (task) await this.replay(task);
  }

  private async replay(task: Detail): Promise<void> {
    const answer = this.list.answerTo(task.number);
    const verdict = `Task ${number(task.number)}: ${answer}, ${grounds(task, answer)}`;
    const boards = `A is ${task.board} and B is ${task.goal}.`;
    this.card.say(verdict, boards);
    const { blanks, metric } = this.source.format;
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
    reveal(part(this.root, "solution"));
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
