import type { Failure } from "#wasm";
import { LimitError } from "./types";

/** The library throws plain objects, which its callers get as errors. */
export function errorOf(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown;
  const { message, limit, lower_bound } = thrown as Failure;
  return limit ? new LimitError(message, limit, lower_bound ?? null) : new Error(message);
}
