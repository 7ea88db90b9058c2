// Draws a position. Each tile keeps its element, so a change of cell is a slide.

import { make } from "./dom";
import type { Scene } from "./wasm/slidetab";

export class BoardView {
  private scene: Scene | undefined;
  private readonly tiles = make("div", "tiles");
  private readonly ring = make("div", "ring");

  constructor(
    private readonly root: HTMLElement,
    onPick?: (cell: number) => void,
  ) {
    root.classList.add("tray");
    root.setAttribute("role", "img");
    root.append(this.tiles);
    this.clear();
    if (!onPick) return;
    root.classList.add("live");
    this.tiles.addEventListener("click", (event) => {
      if (this.scene) onPick(this.cellAt(event, this.scene));
    });
  }

  /** Takes the board away, so that the next one appears without sliding. */
  clear(): void {
    this.scene = undefined;
    this.root.hidden = true;
    this.tiles.replaceChildren(this.ring);
  }

  /** Shows `scene`, with a ring around the cell `marked`. */
  show(scene: Scene, marked?: number): void {
    if (scene.rows !== this.scene?.rows || scene.cols !== this.scene.cols) {
      this.tiles.replaceChildren(...scene.tiles.map(() => make("div", "tile")), this.ring);
    }
    this.scene = scene;
    this.root.hidden = false;
    this.root.ariaLabel = scene.text;
    this.root.style.setProperty("--rows", String(scene.rows));
    this.root.style.setProperty("--cols", String(scene.cols));
    scene.tiles.forEach(({ label, cell, face, ink }, index) => {
      const tile = this.tiles.children[index] as HTMLElement;
      tile.textContent = label;
      tile.style.backgroundColor = face;
      tile.style.color = ink;
      tile.style.setProperty("--digits", String(label.length));
      place(tile, cell, scene);
    });
    this.ring.hidden = marked === undefined;
    place(this.ring, marked ?? 0, scene);
  }

  /** Goes by the place, not the element, so that a tile still sliding is no wrong target. */
  private cellAt({ clientX, clientY }: MouseEvent, { rows, cols }: Scene): number {
    const box = this.tiles.getBoundingClientRect();
    const index = (share: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    const row = index((clientY - box.top) / box.height, rows);
    return row * cols + index((clientX - box.left) / box.width, cols);
  }
}

function place(element: HTMLElement, cell: number, { cols }: Scene): void {
  element.style.translate = `${(cell % cols) * 100}% ${Math.floor(cell / cols) * 100}%`;
}
