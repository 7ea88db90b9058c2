// The service worker: it keeps one version of the page's files, and serves them from there.
//
// The browser fetches this script again on each visit. A new version differs in VERSION, so it is
// installed then, and the next load shows it.

declare const self: ServiceWorkerGlobalScope;
/** These are put here by `bundle.ts`. */
declare const FILES: string[];
declare const VERSION: string;
/** Text that only this version of the page contains. */
declare const PAGE_MARK: string;

/** Other pages of the host, and other copies of this one, have their own caches. */
const PREFIX = `slidetab ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  const found = await Promise.all(["./", "index.html"].map((path) => keepPage(cache, path)));
  if (!found.includes(true)) throw new Error("the host does not serve this version of the page");
  await self.skipWaiting();
}

/** Stores the page if the host serves it at `path`, where it may list the folder instead. */
async function keepPage(cache: Cache, path: string): Promise<boolean> {
  const response = await fetch(path, { cache: "no-cache" }).catch(() => undefined);
  const text = await response?.text();
  if (!response?.ok || !text?.includes(PAGE_MARK)) return false;
  // This stores a copy, because a browser refuses to open a stored response that was redirected.
  await cache.put(path, new Response(text, { headers: response.headers }));
  return true;
}

async function removeOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  const stored = await caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  return stored ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(removeOlderVersions()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

export {};
