// The address names the view and holds its puzzle: #solve?board=1+2/3+0&goal=standard.
// It is all in the fragment, which a browser never sends to the server.

import { type Setup, upgrade } from "#wasm";

export type Fields = Record<string, string>;

export function address(view: string, fields: Fields | Setup): string {
  const filled = Object.entries(fields).filter(([, value]) => value !== "");
  const query = new URLSearchParams(filled).toString().replaceAll("%2F", "/");
  return query ? `#${view}?${query}` : `#${view}`;
}

export function parse(hash: string): { view: string; fields: Fields | undefined } {
  const [view = "", ...query] = hash.slice(1).split("?");
  const entries = [...new URLSearchParams(query.join("?"))].map(([name, value]) =>
    // A link may pick up the end of its sentence. In a board, a full stop may be the blank.
    name === "board" || name === "goal"
      ? [name, value]
      : [name, value.replace(/[.,;:!)>"']+$/, "")],
  );
  return { view, fields: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

export function setupOf({ board = "", goal = "", blanks = "", metric = "" }: Fields): Setup {
  return upgrade({ board, goal, blanks, metric });
}

/** The same, with the metric under the name that a form's menu has for it. */
export function shownSetupOf(fields: Fields): Setup {
  const setup = setupOf(fields);
  return { ...setup, metric: /^m/i.test(setup.metric) ? "multi-tile" : "" };
}
