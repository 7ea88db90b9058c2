// A board that can be typed, or arranged by clicking its cells.

import type { Edit, Scene } from "#wasm";
import { BoardView } from "../board";

export class BoardEditor {
  private scene: Scene | undefined;
  /** The first cell of a swap. */
  private held: number | undefined;
  private readonly view: BoardView;

  constructor(
    tray: HTMLElement,
    private readonly tool: () => Edit["tool"],
    private readonly onEdit: (edit: Omit<Edit, "side">) => void,
  ) {
    this.view = new BoardView(tray);
    this.view.surface.addEventListener("click", (event) => this.pick(this.view.cellAt(event)));
  }

  /** Draws what the text has been read as, or nothing if it makes no board. */
  preview(scene: Scene | undefined): void {
    this.scene = scene;
    this.view.clear();
    this.hold(undefined);
  }

  hold(cell: number | undefined): void {
    this.held = cell;
    if (this.scene) this.view.show(this.scene, { ring: cell });
  }

  private pick(cell: number): void {
    const [tool, other] = [this.tool(), this.held];
    this.hold(tool === "swap" && other === undefined ? cell : undefined);
    if (tool !== "swap") this.onEdit({ tool, cell });
    else if (other !== undefined && other !== cell) this.onEdit({ tool, cell, other });
  }
}
