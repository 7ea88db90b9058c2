// What the Tasks view is to answer, and the ways to replace it.

import type { Format } from "#wasm";
import { button, field, find, part, say, TextFields } from "../dom";
import { Saved } from "../saved";
import { bytes, counted, moment } from "../words";
import { type Input, Inputs, isSameFormat, newInput, sizeOf } from "./inputs";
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
  private input = newInput("", "", USUAL);
  /** Whether `input` is a draft, which an edit replaces rather than keeps. */
  private isDraft = true;
  /** The file on disk of which `input` is a copy. */
  private original: File | undefined;
  private stored: Input[] = [];
  /** The file that is being opened. One that comes later takes its place. */
  private opening: File | undefined;
  /** The tab's fields. They may be meant for the next input, so they leave this one's alone. */
  private readonly ownFormat = new Saved<Format>("sessionStorage", "task format");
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
      this.ownFormat.set(this.format);
      this.mark(undefined);
      events.change();
    });
    this.menu = field(root, "earlier", HTMLSelectElement);
    this.menu.addEventListener("change", () => {
      const input = this.stored[this.menu.selectedIndex - 1];
      if (input) this.take(input, input.isAnswered);
    });
    button(root, "sample", () => this.take(newInput("The sample", SAMPLE, USUAL), true));
    button(root, "clear", () => this.clear());
    button(root, "forget", () => {
      this.inputs.forgetAll();
      this.clear();
    });
    this.acceptFiles();
    void this.restore();
  }

  get format(): Format {
    return this.fields.value;
  }

  /** The bytes to answer. Throws if they are no longer those of their file. */
  async read(): Promise<Blob> {
    const { original, input } = this;
    const copy = new Blob([input.content]);
    if (!original || (await haveSameBytes(original, copy))) return copy;
    if (input === this.input) {
      this.update({ name: `An old copy of ${original.name}`, isAnswered: false });
      this.mark(undefined);
    }
    throw new Error(`${original.name} has changed since it was opened. Open or drop it again.`);
  }

  /** Notes that the fields suit the input, and whether a reload should answer it again. */
  settle(isAnswered: boolean): void {
    this.isDraft = false;
    this.update({ format: this.format, isAnswered });
  }

  /** Marks the line at fault. */
  mark(line: number | undefined): void {
    this.text.show(this.input, line).catch((error) => this.events.fail(error));
  }

  private async restore(): Promise<void> {
    const blank = this.input;
    const input = (await this.inputs.restore()) ?? blank;
    if (this.input !== blank) return;
    const format = this.ownFormat.get() ?? input.format;
    this.take(input, input.isAnswered && isSameFormat(format, input.format), format);
  }

  private clear(): void {
    this.take(newInput("", "", this.format), false);
  }

  private acceptFiles(): void {
    const chooser = find(this.root, "[type=file]", HTMLInputElement);
    button(this.root, "choose", () => chooser.click());
    chooser.addEventListener("change", () => {
      void this.load(...(chooser.files ?? []));
      chooser.value = "";
    });
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(type, (event) => {
        if (this.root.hidden || !event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") void this.load(...event.dataTransfer.files);
      });
    }
  }

  private async load(...[file, ...others]: File[]): Promise<void> {
    if (!file) return;
    this.opening = file;
    const content = file.size <= MOST_BYTES && (await file.arrayBuffer().catch(() => undefined));
    if (file !== this.opening) return;
    if (content) {
      this.take(newInput(file.name, new Blob([content]), this.format), true);
      this.original = file;
      const rest = `${counted(others.length, "other file")} came with it; drop one at a time.`;
      if (others.length > 0) say(this.root, "remark", `Only ${file.name} was opened. ${rest}`);
    } else {
      const cause =
        content === false ? "is over 256 MB; the command takes any size" : "cannot be read";
      this.events.fail(`${file.name} ${cause}.`);
    }
  }

  private take(input: Input, isToBeAnswered: boolean, format = input.format): void {
    this.fields.value = format;
    this.ownFormat.set(format);
    this.replace(input, false);
    this.mark(undefined);
    if (isToBeAnswered) this.events.arrive();
  }

  /** Each version has its own id, because another tab may still have the last one. */
  private edit(text: string, isDrastic: boolean): void {
    if (this.isDraft && !isDrastic) this.inputs.forget(this.input);
    this.replace(newInput("Typed text", text, this.format), true);
  }

  private replace(input: Input, isDraft: boolean): void {
    this.isDraft = isDraft;
    this.original = undefined;
    this.opening = undefined;
    this.update(input);
    say(this.root, "remark", "");
    this.events.change();
  }

  /** The menu has the present input in its place too, so that the arrow keys can pass it. */
  private update(change: Partial<Input>): void {
    this.input = { ...this.input, ...change };
    this.stored = this.inputs.keep(this.input);
    this.menu.length = 1;
    this.menu.append(...this.stored.map((input) => new Option(describe(input))));
    this.menu.selectedIndex = this.stored.indexOf(this.input) + 1;
    this.menu.hidden = this.stored.every((input) => input === this.input);
    part(this.root, "stored").hidden = this.stored.length === 0;
  }
}

function describe(input: Input): string {
  return `${input.name}, ${bytes(sizeOf(input))}, ${moment(input.changedAt)}`;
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
