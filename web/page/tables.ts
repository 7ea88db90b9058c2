// The table files that workers have built. The library checks each whenever it loads it.

import { button, part } from "./dom";
import { SavedMap } from "./saved";
import { bytes } from "./words";

/** The most milliseconds for which a table waits for the end of its search before it is saved. */
const PATIENCE = 1000;

export class Tables {
  private readonly files = new SavedMap<Blob>("tables");
  private readonly unsaved = new Map<string, ArrayBuffer>();

  /** `root` says how much is kept, and offers to remove it. */
  constructor(private readonly root: HTMLElement) {
    void this.files.loaded.then(() => this.draw());
    button(root, "remove", () => {
      this.files.clear();
      this.draw();
    });
  }

  async all(): Promise<Map<string, Blob>> {
    await this.files.loaded;
    this.save();
    return this.files.values;
  }

  /** Takes a table, but does not yet save it: that would slow a short search. */
  add(name: string, file: ArrayBuffer): void {
    this.unsaved.set(name, file);
    setTimeout(() => this.save(), PATIENCE);
  }

  save(): void {
    for (const [name, file] of this.unsaved) this.files.set(name, new Blob([file]));
    this.unsaved.clear();
    this.draw();
  }

  private draw(): void {
    const size = [...this.files.values.values()].reduce((sum, file) => sum + file.size, 0);
    part(this.root, "size").textContent = bytes(size);
    this.root.hidden = size === 0;
  }
}
