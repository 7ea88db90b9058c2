// The text field of a task file. It shows only a part of a long one, which would freeze it.

import { utf8 } from "../../library/utf8";
import { say } from "../dom";
import { bytes, moment, number } from "../words";
import { type Input, sizeOf } from "./inputs";

/** The most bytes that can be edited, and the characters that are shown of more. */
const MOST_EDITED = 64_000;
const EXCERPT = 4000;
/** The lines shown above a marked one. */
const CONTEXT = 3;

export interface TextEvents {
  /** `isDrastic` if the edit took the place of more than a line. */
  edit(text: string, isDrastic: boolean): void;
  /** Text too long to edit has been pasted. */
  replace(text: string): void;
}

export class TaskText {
  private isExcerpt = false;
  /** Counts the calls of `show`, so that a slow one does not overwrite a later one. */
  private turn = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly field: HTMLTextAreaElement,
    events: TextEvents,
  ) {
    let isDrastic = false;
    const insert = (event: Event, text: string): void => {
      const { value, selectionStart, selectionEnd } = field;
      const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
      isDrastic = value.slice(selectionStart, selectionEnd).includes("\n") || before + after === "";
      if (!this.isExcerpt && text.length <= MOST_EDITED) return;
      event.preventDefault();
      const isTyped = event instanceof InputEvent && text.length <= MOST_EDITED;
      if (text && !isTyped) events.replace(this.isExcerpt ? text : before + text + after);
    };
    field.addEventListener("paste", (event) =>
      insert(event, event.clipboardData?.getData("text") ?? ""),
    );
    field.addEventListener("beforeinput", (event) => insert(event, event.data ?? ""));
    field.addEventListener("input", () => {
      // An input method's edits cannot be prevented.
      if (this.isExcerpt) return;
      this.turn++;
      this.mark(undefined);
      say(root, "source", "");
      events.edit(field.value, isDrastic);
      // Inserted text may bring one event for each of its lines.
      isDrastic = false;
    });
  }

  /** Shows `input`, with a mark on the line `faulty`, counted from 1. The focus stays as it is. */
  async show(input: Input, faulty?: number): Promise<void> {
    const { content, name } = input;
    const turn = ++this.turn;
    const isExcerpt = typeof content !== "string" && content.size > MOST_EDITED;
    const end = isExcerpt && !faulty ? EXCERPT : undefined;
    const text = typeof content === "string" ? content : await decode(content.slice(0, end));
    if (turn !== this.turn) return;
    const first = isExcerpt && faulty ? Math.max(1, faulty - CONTEXT) : 1;
    const start = startOfLine(text, first);
    const shown = isExcerpt ? text.slice(start, start + EXCERPT) : text;
    this.isExcerpt = isExcerpt;
    this.field.classList.toggle("excerpt", isExcerpt);
    if (this.field.value !== shown) this.field.value = shown;
    const copy = `${name}, ${bytes(sizeOf(input))}, as of ${moment(input.changedAt)}.`;
    const source = typeof content === "string" ? "" : copy;
    const remark = ` It is too long to edit here; this is a part, from line ${number(first)}.`;
    say(this.root, "source", source + (isExcerpt ? remark : ""));
    this.mark(faulty && faulty - first + 1);
  }

  private mark(line: number | undefined): void {
    this.field.classList.toggle("marked", line !== undefined);
    if (line === undefined) return;
    this.field.style.setProperty("--line-number", String(line));
    const height = Number.parseFloat(getComputedStyle(this.field).lineHeight);
    this.field.scrollTop = (line - 1 - CONTEXT) * height;
  }
}

async function decode(file: Blob): Promise<string> {
  return new TextDecoder().decode(await utf8(file));
}

function startOfLine(text: string, line: number): number {
  const end = /\r\n?|\n/g;
  let start = 0;
  for (let passed = 1; passed < line && end.test(text); passed++) start = end.lastIndex;
  return start;
}
