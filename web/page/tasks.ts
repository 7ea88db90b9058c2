// The Tasks view: a judge's file, its answers, and a replay of any one.

import type { View } from "./address";
import { button, dim, download, find, make, part } from "./dom";
import { Engine } from "./engine";
import { isSolvable, SolutionCard } from "./solution";
import type { Answers, Detail } from "./wasm/slidetab";
import { counted, messageOf, number, sentence } from "./words";

const SAMPLE = "2\n2\n0x0\n101\n011\n001\n10x\n011\n3\n0x0\n101\n000\n000\nx01\n100\n";
/** How many answers are listed at a time. */
const PAGE = 100;
/** A larger file is answered but not shown, since a text field would choke on it. */
const MOST_SHOWN_BYTES = 200_000;
const MOST_BYTES = 256 << 20;

export class TasksView implements View {
  /** The file that was opened, until the text is edited. */
  private file: File | undefined;
  private skip = 0;
  private answers: Answers | undefined;
  private readonly engine: Engine;
  private readonly card: SolutionCard;
  private readonly field: HTMLTextAreaElement;

  constructor(
    private readonly root: HTMLElement,
    library: WebAssembly.Module,
  ) {
    this.engine = new Engine(part(root, "activity"), library);
    this.card = new SolutionCard(part(root, "solution"));
    this.field = find(root, "textarea", HTMLTextAreaElement);
    this.field.addEventListener("input", () => this.reset(undefined));
    find(root, "form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      void this.answer(0);
    });
    button(root, "sample", () => {
      this.field.value = SAMPLE;
      this.reset(undefined);
      void this.answer(0);
    });
    button(root, "earlier", () => this.turnTo(this.skip - PAGE));
    button(root, "later", () => this.turnTo(this.skip + PAGE));
    button(root, "save", () => download("answers.txt", this.answers?.lines ?? ""));
    this.acceptFiles();
    this.reset(undefined);
  }

  open(): void {}

  close(): void {
    this.card.player.pause();
  }

  private acceptFiles(): void {
    const chooser = find(this.root, "[type=file]", HTMLInputElement);
    button(this.root, "choose", () => chooser.click());
    chooser.addEventListener("change", () => {
      void this.load(chooser.files?.[0]);
      chooser.value = "";
    });
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(type, (event) => {
        if (this.root.hidden || !event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") void this.load(event.dataTransfer.files[0]);
      });
    }
  }

  private async load(file: File | undefined): Promise<void> {
    if (!file) return;
    this.field.value = "";
    this.reset(file);
    await this.answer(0);
    // A file that cannot be read has been reported by now.
    const text = file.size <= MOST_SHOWN_BYTES ? await file.text().catch(() => "") : "";
    if (this.file !== file) return;
    this.field.value = text;
    this.selectFault();
  }

  private reset(file: File | undefined): void {
    this.engine.stop("replaced");
    this.file = file;
    this.field.placeholder = file?.name ?? "";
    this.card.say("", "Choose an answer to replay its task.");
    this.list(undefined);
  }

  private turnTo(skip: number): void {
    if (skip >= 0 && skip < (this.answers?.count ?? 0)) void this.answer(skip);
  }

  private async answer(skip: number): Promise<void> {
    await this.attempt(async () => {
      const file = this.file ?? new Blob([this.field.value]);
      if (file.size > MOST_BYTES) {
        throw new Error("This page takes files up to 256 MB; the command takes any size.");
      }
      const answers = await this.engine.answerTasks(file, skip, PAGE);
      if (typeof answers === "string") return;
      this.skip = skip;
      this.list(answers);
      if (skip === 0) this.selectFault();
    });
  }

  private list(answers: Answers | undefined): void {
    const { root, skip } = this;
    const { count = 0, yes = 0, details = [], fault } = answers ?? {};
    const tally = `${counted(count, "task")}: ${number(yes)} Yes, ${number(count - yes)} No`;
    this.answers = answers;
    part(root, "error").textContent = fault?.message ?? "";
    part(root, "summary").textContent = count > 0 || (answers && !fault) ? tally : "";
    part(root, "answers").replaceChildren(...details.map((task) => this.row(task)));
    part(root, "save").hidden = count === 0;
    part(root, "earlier").hidden = count <= PAGE;
    part(root, "later").hidden = count <= PAGE;
    dim(part(root, "earlier"), skip === 0);
    dim(part(root, "later"), skip + PAGE >= count);
  }

  private row(task: Detail): HTMLElement {
    const row = make(
      "button",
      "",
      make("span", "note", number(task.number)),
      make("b", task.answer ? "yes" : "no", task.answer ? "Yes" : "No"),
      make("span", "", grounds(task)),
    );
    row.type = "button";
    row.addEventListener("click", () => {
      for (const other of this.root.querySelectorAll(".answers button")) other.ariaCurrent = null;
      row.ariaCurrent = "true";
      void this.attempt(() => this.replay(task));
    });
    return make("li", "", row);
  }

  private async replay(task: Detail): Promise<void> {
    const puzzle = { board: task.board, goal: task.goal };
    const report = await this.engine.solve({ ...puzzle, algorithm: "shortest" });
    if (typeof report === "string") return;
    const verdict = `Task ${number(task.number)}: ${task.answer ? "Yes" : "No"}, ${grounds(task)}`;
    const obstacle = isSolvable(report) ? "" : sentence(report.solvability);
    this.card.show(
      puzzle,
      report,
      verdict,
      `A is ${task.board} and B is ${task.goal}. ${obstacle}`,
    );
    this.card.reveal();
  }

  /** Selects the line at fault, and scrolls the field to it. */
  private selectFault(): void {
    const line = this.answers?.fault?.line;
    if (line === undefined || this.field.value === "") return;
    const lines = this.field.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.field.focus();
    this.field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.field.scrollTop = (this.field.scrollHeight * (line - 3)) / lines.length;
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      part(this.root, "error").textContent = messageOf(error);
    }
  }
}

function grounds({ distance, within }: Detail): string {
  if (distance === undefined) return "B cannot be reached";
  return `it takes ${counted(distance, "move")}, and K is ${within}`;
}
