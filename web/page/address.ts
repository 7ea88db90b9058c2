// The address names the view and holds its puzzle: #solve?board=1+2/3+0&goal=standard.
// It is all in the fragment, which a browser never sends to the server.

export type Fields = Record<string, string>;

export interface View {
  /** Called each time the view is shown, with the fields of the address if it has any. */
  open(fields: Fields | undefined): void;
  close(): void;
}

export function address(view: string, fields: Fields): string {
  const query = new URLSearchParams(fields).toString().replaceAll("%2F", "/");
  return query ? `#${view}?${query}` : `#${view}`;
}

export function publish(view: string, fields: Fields): void {
  history.replaceState(null, "", address(view, fields));
}

export function current(): { view: string; fields: Fields | undefined } {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  const entries = [...new URLSearchParams(query.join("?"))];
  return { view, fields: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}
