// Only compiled, in a project that has installed the package.

import {
  type Answer,
  distance,
  generate,
  guide,
  LimitError,
  review,
  solve,
  within,
} from "slidetab";

const [board = []] = await generate([3, 4], 2, { distance: "10..20", seed: 1n });
export const answer: Answer = await solve(board, { fast: true, signal: AbortSignal.timeout(9) });
export const isNear: boolean = await within(new Uint8Array(9), "standard", 3, { blanks: 9 });
export const bound = (error: unknown) => (error instanceof LimitError ? error.lower_bound : null);
export const next: string | null = (await (await guide(board)).hint({ time_limit: 1 })).move;
export const best: string | undefined = (await review(board, [1, 2])).moves[0]?.best;
// @ts-expect-error An unreachable goal gives null.
export const moves: number = await distance("1 2/0 3");
// @ts-expect-error The options have Python's names.
await solve(board, "standard", { timeLimit: 1 });
