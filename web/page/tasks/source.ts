// What the Tasks view is to answer, and the ways to replace it.

import type { Format } from "#wasm";
import { button, field, find, TextFields } from "../dom";
import { bytes } from "../words";
import { type Input, Inputs, newInput, sizeOf } from "./inputs";
import { TaskText } from "./text";

const SAMPLE = "2\n2\n0x0\n101\n011\n001\n10x\n011\n3\n0x0\n101\n000\n000\nx01\n100\n";
const USUAL: Format = { size: "3x3", tiles: "01", blanks: "", metric: "" };
const MOST_BYTES = 256 << 20;

export interface SourceEvents {
  /** The input has changed, so its answers are void. */
  change(): void;
  /** A whole input has arrived. */
  arrive(): void;
  fail(error: unknown): void;
}

export class TaskSource {
  input = newInput("", "", USUAL);
  /** Whether `input` is a draft, which an edit may change rather than copy. */
  private isDraft = true;
  /** The file on disk of which `input` is a copy. */
  private original: File | undefined;
  private earlier: Input[] = [];
  private readonly inputs = new Inputs();
  private readonly text: TaskText;
  private readonly fields: TextFields<Format>;
  private readonly menu: HTMLSelectElement;

  constructor(
    private readonly root: HTMLElement,
    private readonly events: SourceEvents,
  ) {
    this.text = new TaskText(root, field(root, "tasks", HTMLTextAreaElement), {
      edit: (text, isDrastic) => this.edit(text, isDrastic),
      replace: (text) => this.take(newInput("Pasted text", new Blob([text]), this.format), true),
    });
    this.fields = new TextFields<Format>(root, ["size", "tiles", "blanks", "metric"], () => {
      this.update({ format: this.format, isAnswered: false });
      this.mark(undefined);
      events.change();
    });
    this.menu = field(root, "earlier", HTMLSelectElement);
    this.menu.addEventListener("change", () =>
      this.resume(this.earlier[this.menu.selectedIndex - 1]),
    );
    button(root, "sample", () => this.take(newInput("The sample", SAMPLE, USUAL), true));
    button(root, "clear", () => this.take(newInput("", "", this.format), false));
    this.acceptFiles();
    const blank = this.input;
    void this.inputs.restore().then((input) => this.input === blank && this.resume(input ?? blank));
  }

  /** The bytes to answer. Throws if they are no longer those of their file. */
  async read(): Promise<Blob> {
    const { original, input } = this;
    const copy = new Blob([input.content]);
    if (original && !(await haveSameBytes(original, copy))) {
      throw new Error(`${original.name} has changed since it was opened. Open or drop it again.`);
    }
    return copy;
  }

  /** Notes that the input has answers, which a reload should bring back. */
  markAnswered(): void {
    this.isDraft = false;
    this.update({ isAnswered: true });
  }

  /** Marks the line at fault. */
  mark(line: number | undefined): void {
    this.text.show(this.input, line).catch((error) => this.events.fail(error));
  }

  private get format(): Format {
    return this.fields.value;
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
    const content = file.size <= MOST_BYTES && (await file.arrayBuffer().catch(() => undefined));
    if (content) {
      this.take(newInput(file.name, new Blob([content]), this.format), true);
      this.original = file;
    } else {
      const cause =
        content === false ? "is over 256 MB; the command takes any size" : "cannot be read";
      this.events.fail(`${file.name} ${cause}.`);
    }
  }

  private resume(input: Input | undefined): void {
    if (input) this.take(input, input.isAnswered);
  }

  private take(input: Input, isToBeAnswered: boolean): void {
    this.input = input;
    this.isDraft = false;
    this.original = undefined;
    this.fields.value = input.format;
    this.update({});
    this.mark(undefined);
    this.events.change();
    if (isToBeAnswered) this.events.arrive();
  }

  private edit(text: string, isDrastic: boolean): void {
    if (isDrastic || !this.isDraft) this.input = newInput("Typed text", text, this.format);
    this.isDraft = true;
    this.original = undefined;
    this.update({ content: text, changedAt: Date.now() });
    this.events.change();
  }

  private update(change: Partial<Input>): void {
    this.input = { ...this.input, ...change };
    this.earlier = this.inputs.keep(this.input);
    this.menu.length = 1;
    this.menu.append(...this.earlier.map((input) => new Option(describe(input))));
    this.menu.selectedIndex = 0;
    this.menu.hidden = this.earlier.length === 0;
  }
}

function describe(input: Input): string {
  const time = new Date(input.changedAt).toLocaleString([], {
    dateStyle: "short",
    timeStyle: "short",
  });
  return `${input.name}, ${bytes(sizeOf(input))}, ${time}`;
}

/** Some browsers refuse to read a file that has changed, and others read the new bytes. */
async function haveSameBytes(file: File, copy: Blob): Promise<boolean> {
  try {
    const [a, b] = await Promise.all([file.arrayBuffer(), copy.arrayBuffer()]);
    const [left, right] = [new Uint8Array(a), new Uint8Array(b)];
    let same = 0;
    while (same < left.length && left[same] === right[same]) same++;
    return same === left.length && same === right.length;
  } catch {
    return false;
  }
}
