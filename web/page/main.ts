// Loads the library, and shows the view that the address names.

import { current, type View } from "./address";
import { find } from "./dom";
import { PlayView } from "./play";
import { SolveView } from "./solve";
import { TasksView } from "./tasks";
import init from "./wasm/slidetab";
import { messageOf } from "./words";

function section(name: string): HTMLElement {
  return find(document, `#${name}-view`, HTMLElement);
}

function route(views: Map<string, View>): void {
  const { view: asked, fields } = current();
  const shown = views.has(asked) ? asked : "play";
  for (const [name, view] of views) {
    section(name).hidden = name !== shown;
    find(document, `nav [href="#${name}"]`, HTMLElement).ariaCurrent =
      name === shown ? "page" : null;
    if (name === shown) view.open(fields);
    else view.close();
  }
}

const loading = find(document, "#loading", HTMLElement);
try {
  // Compiled once, and shared with every worker. Not streamed, as that needs the host to know
  // the file's media type.
  const library = await WebAssembly.compile(await (await fetch("slidetab.wasm")).arrayBuffer());
  await init({ module_or_path: library });
  const views = new Map<string, View>([
    ["play", new PlayView(section("play"), library)],
    ["solve", new SolveView(section("solve"), library)],
    ["tasks", new TasksView(section("tasks"), library)],
  ]);
  addEventListener("hashchange", () => route(views));
  route(views);
  loading.remove();
} catch (error) {
  loading.textContent = `The solver could not be loaded: ${messageOf(error)}`;
}
