// Tells a click on a board from a drag. One press of a pointer is one gesture.

import type { Way } from "#wasm";
import type { BoardView } from "../board";

export interface Gestures {
  click(cell: number): void;
  drag(cell: number, way: Way, isFinger: boolean): void;
}

/** A press is a drag once it has gone a third of a cell, within these many pixels. */
const LEAST_DRAG = 8;
const MOST_DRAG = 24;

export function watchGestures(board: BoardView, gestures: Gestures): void {
  let press: { event: PointerEvent; cell: number } | undefined;

  board.surface.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    press =
      event.isPrimary && event.button === 0 ? { event, cell: board.cellAt(event) } : undefined;
  });
  // Otherwise a swipe ends as a fling, and the browser spends the next tap on stopping that.
  board.surface.addEventListener(
    "touchmove",
    (event) => event.touches.length === 1 && !board.scrolls && event.preventDefault(),
    { passive: false },
  );
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => {
      if (event.pointerId !== press?.event.pointerId) return;
      const { cell } = press;
      const [x, y] = [event.clientX - press.event.clientX, event.clientY - press.event.clientY];
      const enough = Math.max(LEAST_DRAG, Math.min(MOST_DRAG, board.cellSize / 3));
      const isDrag = Math.hypot(x, y) >= enough;
      if (type === "pointermove" && !isDrag) return;
      press = undefined;
      const isFinger = event.pointerType !== "mouse";
      if (type === "pointercancel" || (isDrag && isFinger && board.scrolls)) return;
      if (isDrag) gestures.drag(cell, wayOf(x, y), isFinger);
      else gestures.click(cell);
    });
  }
}

function wayOf(x: number, y: number): Way {
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "right" : "left";
  return y > 0 ? "down" : "up";
}
