// The service worker: it keeps one version of the page's files, and serves them from there.
//
// The browser fetches this script again on each visit. A new version differs in VERSION, so it is
// installed then, and the next load shows it.

declare const self: ServiceWorkerGlobalScope;
/** Both are put here by `bundle.ts`. */
declare const FILES: string[];
declare const VERSION: string;

/** Other pages of the host, and other copies of this one, have their own caches. */
const PREFIX = `slidetab ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function removeOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(removeOlderVersions()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

export {};
