// Loads the library, and shows the view that the address names.

import init from "#wasm";
import { find } from "./dom";
import type { Library } from "./engine";
import { bridgeReloads, current, type View } from "./history";
import { PlayView } from "./play/view";
import { ReviewView } from "./review/view";
import { SolveView } from "./solve/view";
import { Tables } from "./tables";
import { TasksView } from "./tasks/view";
import { messageOf } from "./words";

/** The library's file, whose name `bundle.ts` makes from its content. */
declare const LIBRARY_FILE: string;

const VIEWS: Record<string, new (root: HTMLElement, library: Library) => View> = {
  play: PlayView,
  solve: SolveView,
  review: ReviewView,
  tasks: TasksView,
};
/** The milliseconds that the first answer has to itself before the page is saved for offline use. */
const OFFLINE_DELAY = 1000;

/** A view is made when it is first shown. */
const views = new Map<string, View>();

function route(library: Library): void {
  const { view: asked, fields } = current();
  const shown = Object.hasOwn(VIEWS, asked) ? asked : "play";
  for (const [name, Kind] of Object.entries(VIEWS)) {
    const section = find(document, `#${name}-view`, HTMLElement);
    const tab = find(document, `nav [href="#${name}"]`, HTMLElement);
    section.hidden = name !== shown;
    tab.ariaCurrent = name === shown ? "page" : null;
    if (name === shown && !views.has(name)) views.set(name, new Kind(section, library));
    if (name === shown) views.get(name)?.open(fields);
    else views.get(name)?.close();
  }
}

/** Compiles the library as it arrives, whatever media type the host has given it. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(LIBRARY_FILE);
  if (!response.ok) throw new Error(`the host answers ${response.status} for ${LIBRARY_FILE}`);
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

/** Fails without a network, on a host that is not secure, and in some private windows. */
async function keepOffline(): Promise<void> {
  const registration = await navigator.serviceWorker.register("offline.js");
  if (registration.active) await registration.update();
}

async function start(): Promise<void> {
  const loading = find(document, "#loading", HTMLElement);
  try {
    const tables = new Tables(find(document, "#tables", HTMLElement));
    const library = { module: await compiled, tables };
    await init({ module_or_path: library.module });
    addEventListener("hashchange", () => route(library));
    route(library);
    loading.remove();
    setTimeout(() => keepOffline().catch(() => {}), OFFLINE_DELAY);
  } catch (error) {
    loading.textContent = `The solver could not be loaded: ${messageOf(error)}`;
  }
}

// This script comes before the page's body, so the library loads while that is laid out.
const compiled = compile();
bridgeReloads();
addEventListener("DOMContentLoaded", start);
