// A board that can be typed, or arranged by swapping two cells.

import { BoardView } from "./board";
import { type Scene, swap } from "./wasm/slidetab";

export class BoardEditor {
  private scene: Scene | undefined;
  private held: number | undefined;
  private readonly view: BoardView;

  constructor(
    readonly field: HTMLTextAreaElement,
    tray: HTMLElement,
    private readonly onChange: () => void,
  ) {
    this.view = new BoardView(tray, (cell) => this.pick(cell));
    field.addEventListener("input", onChange);
  }

  /** Draws what the text has been read as, or nothing if it makes no puzzle. */
  preview(scene: Scene | undefined): void {
    this.scene = scene;
    this.held = undefined;
    this.view.clear();
    if (scene) this.view.show(scene);
  }

  private pick(cell: number): void {
    if (!this.scene) return;
    if (this.held === undefined || this.held === cell) {
      this.held = this.held === cell ? undefined : cell;
      this.view.show(this.scene, this.held);
    } else {
      this.field.value = swap(this.scene.text, this.held, cell);
      this.onChange();
    }
  }
}
