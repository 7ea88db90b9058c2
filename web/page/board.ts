// Draws a position. Each piece keeps its element, so a change of cell is a slide.
//
// Cells never get too small to read. A board that is then too large scrolls in its frame, and a
// button shrinks it to fit.

import type { Piece, Scene } from "#wasm";
import { make } from "./dom";

export interface Marks {
  /** The cell to draw a ring around. */
  ring?: number;
  /** The blank to draw a dot in. */
  dot?: number;
}

export class BoardView {
  /** The element that the cells fill exactly. */
  readonly surface = make("div", "tiles");
  private readonly frame = make("div", "frame", this.surface);
  private readonly zoom = make("button", "zoom");
  private readonly marks = { ring: make("div", "ring"), dot: make("div", "dot") };
  private scene: Scene | undefined;
  /** The cell to keep in view. */
  private followed: number | undefined;

  constructor(private readonly root: HTMLElement) {
    root.classList.add("tray");
    root.append(this.frame, this.zoom);
    this.surface.role = "img";
    this.zoom.type = "button";
    this.zoom.hidden = true;
    this.zoom.addEventListener("click", () => {
      root.classList.toggle("whole");
      this.measure();
    });
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.measure()));
    observer.observe(this.frame);
    observer.observe(this.surface);
    this.clear();
  }

  /** Takes the board away, so that the next one appears without sliding. */
  clear(): void {
    this.scene = undefined;
    this.root.hidden = true;
  }

  show(scene: Scene, marks: Marks = {}, followed?: number): void {
    const old = this.scene?.pieces;
    this.scene = scene;
    this.followed = followed;
    if (!old) this.lay(scene);
    this.surface.ariaLabel = scene.text;
    scene.pieces.forEach(({ cell }, index) => {
      if (cell !== old?.[index]?.cell)
        place(this.surface.children[index] as HTMLElement, cell, scene);
    });
    for (const name of ["ring", "dot"] as const) {
      this.marks[name].hidden = marks[name] === undefined;
      place(this.marks[name], marks[name] ?? 0, scene);
    }
    this.follow();
  }

  /** Goes by the place, not the element, so that a tile still sliding is no wrong target. */
  cellAt({ clientX, clientY }: MouseEvent): number {
    const { rows = 1, cols = 1 } = this.scene ?? {};
    const box = this.surface.getBoundingClientRect();
    const index = (share: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    const row = index((clientY - box.top) / box.height, rows);
    return row * cols + index((clientX - box.left) / box.width, cols);
  }

  /** In pixels. */
  get cellSize(): number {
    return this.surface.clientWidth / (this.scene?.cols ?? 1);
  }

  /** Whether only a part of the board is in view. */
  get scrolls(): boolean {
    return this.root.classList.contains("scrolls");
  }

  private lay({ rows, cols, pieces }: Scene): void {
    const size = `${rows}x${cols}`;
    if (size !== this.root.dataset.size) this.root.classList.remove("whole");
    this.root.dataset.size = size;
    const digits = Math.max(1, ...pieces.map((piece) => piece.label.length));
    for (const [name, value] of Object.entries({ rows, cols, digits })) {
      this.root.style.setProperty(`--${name}`, String(value));
    }
    this.surface.replaceChildren(...pieces.map(draw), this.marks.ring, this.marks.dot);
    this.root.hidden = false;
  }

  private measure(): void {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.frame;
    const scrolls = scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
    const isWhole = this.root.classList.contains("whole");
    this.root.classList.toggle("scrolls", scrolls);
    this.zoom.hidden = !scrolls && !isWhole;
    this.zoom.textContent = isWhole ? "Zoom" : "Fit";
    this.follow();
  }

  /** Scrolls no more than it takes to show the followed cell and two cells around it. */
  private follow(): void {
    const { frame, scene, followed } = this;
    if (!scene || followed === undefined || !this.scrolls) return;
    const size = this.cellSize;
    const near = (index: number, at: number, view: number): number =>
      Math.min(Math.max(at, (index + 3) * size - view), (index - 2) * size);
    frame.scrollTo(
      near(followed % scene.cols, frame.scrollLeft, frame.clientWidth),
      near(Math.floor(followed / scene.cols), frame.scrollTop, frame.clientHeight),
    );
  }
}

function draw({ kind, label, face, ink }: Piece): HTMLElement {
  const element = make("div", kind, label);
  if (kind === "tile") Object.assign(element.style, { backgroundColor: face, color: ink });
  return element;
}

function place(element: HTMLElement, cell: number, { cols }: Scene): void {
  element.style.translate = `${(cell % cols) * 100}% ${Math.floor(cell / cols) * 100}%`;
}
