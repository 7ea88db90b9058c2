// The puzzle in the Solve view's fields: the text as last typed, the clicks since, and the way back.

import { arrange, type Draft, type Edit, type Setup } from "#wasm";

export class Drafts {
  /** The earlier versions, the latest last. */
  private readonly past: Draft[] = [];
  private present: Draft;
  private isTyping = false;

  constructor(setup: Setup) {
    this.present = draftOf(setup);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  /** A run of typing is undone as one edit. */
  type(setup: Setup): void {
    if (!this.isTyping) this.past.push(this.present);
    const { typed, edits, arranged } = this.present;
    const { board, goal, blanks, metric } = setup;
    // The way of counting moves is no part of the boards, so their clicks can still be taken back.
    const isKept = board === arranged.board && goal === arranged.goal && blanks === arranged.blanks;
    this.present = isKept
      ? { typed: { ...typed, metric }, edits, arranged: setup }
      : draftOf(setup);
    this.isTyping = true;
  }

  /** Throws if the click would leave no puzzle. */
  click(edit: Edit): Setup {
    const next = arrange(this.present, edit);
    this.past.push(this.present);
    return this.take(next);
  }

  undo(): Setup {
    return this.take(this.past.pop() ?? this.present);
  }

  private take(draft: Draft): Setup {
    this.present = draft;
    this.isTyping = false;
    return draft.arranged;
  }
}

function draftOf(typed: Setup): Draft {
  return { typed, edits: [], arranged: typed };
}
