// Keeps the browser's history in step with the views.
//
// Safari throws after 100 changes of an entry in 30 seconds, so changes are rationed. While the
// address lags, the tab's storage has the true one, for a reload or a return to that entry.

import { type Fields, parse } from "./address";
import { Saved } from "./saved";

export interface View {
  /** Called each time the view is shown, with the fields of the address if it has any. */
  open(fields: Fields | undefined): void;
  close(): void;
}

/** So many changes at once, and then one every so many milliseconds: 90 in 30 seconds. */
const BURST = 15;
const INTERVAL = 400;

let nextChange = Number.NEGATIVE_INFINITY;
let timer: number | undefined;

function trueAddress(): Saved<string> {
  return new Saved("sessionStorage", `instead of ${location.hash}`);
}

/** A reload asks for the address as it was, though that may change before the page is gone. */
export function bridgeReloads(): void {
  const last = new Saved<string>("sessionStorage", "last address");
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.type === "reload" && last.get()) trueAddress().set(last.get());
  addEventListener("pagehide", () => last.set(trueAddress().get() ?? location.hash));
  // A tab that the browser discards has no `pagehide`, and must not find an earlier one's address.
  addEventListener("pageshow", () => last.set(undefined));
}

export function current(): ReturnType<typeof parse> {
  return parse(trueAddress().get() ?? location.hash);
}

/** The name that `publish` gave the present entry. An entry that a link has just made has none. */
export function entryName(): string | null {
  return history.state;
}

/** Changes the address of the present entry, and its name. */
export function publish(address: string, name: string | null = null): void {
  clearTimeout(timer);
  const [shown, now] = [location.hash, performance.now()];
  const isChange = address !== shown || name !== entryName();
  const mustWait = isChange && now < nextChange;
  trueAddress().set(mustWait ? address : undefined);
  if (mustWait) {
    const retry = (): unknown => location.hash === shown && publish(address, name);
    timer = setTimeout(retry, nextChange - now + 1);
  } else if (isChange) {
    nextChange = Math.max(nextChange, now - (BURST - 1) * INTERVAL) + INTERVAL;
    history.replaceState(name, "", address);
  }
}

/** Goes to an address in a new entry, so that Back returns to the present one. */
export function visit(address: string): void {
  location.hash = address;
  trueAddress().set(undefined);
  // The browser's own event comes later, and a key could come before it.
  dispatchEvent(new Event("hashchange"));
}
