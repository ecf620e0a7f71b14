// Keeps a copy of the page and its files, so that it opens with no connection or a silent server.
// One such worker serves a person's pages, and another the personal links.

const { scope } = self.registration;
const CACHE = `onoma ${scope}`;
const servesLinks = new URL(scope).pathname === "{{ links }}";
// The copy of the questions is as good as the real page. For other pages it is only a stand-in.
const HOME_PATIENCE_MS = 3000;
const OTHER_PATIENCE_MS = 8000;

// A page from the copy takes its files from the copy too, since they belong together.
let isPageRecalled = false;

const recall = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.status < 500) {
    const cache = await caches.open(CACHE);
    await (response.ok ? cache.put(request, response.clone()) : cache.delete(request, { ignoreVary: true }));
  }
  return response;
}

// The network's reply, if it is sound and comes in time. With no copy, whatever the network gives.
async function replyOr(copy, fetching, patience) {
  const sound = fetching.then((response) => (response.status < 500 ? response : null)).catch(() => null);
  return (await Promise.race([sound, pause(patience)])) ?? (await copy) ?? fetching;
}

// The link is a secret, so the page has filed its own address under the link's hash.
async function pageOfLink(address) {
  const token = new TextEncoder().encode(address.slice(scope.length).split("/")[0]);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", token));
  const filed = await caches.match(scope + [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  return filed && Response.redirect(await filed.text());
}

async function openPage(event) {
  const { request } = event;
  const isHome = request.url === scope;
  const fetching = isHome ? fetchAndKeep(request) : fetch(request);
  event.waitUntil(fetching.catch(() => {}));
  const copy = await (servesLinks ? pageOfLink(request.url) : recall(scope));
  const response = await replyOr(copy, fetching, isHome ? HOME_PATIENCE_MS : OTHER_PATIENCE_MS);
  isPageRecalled = response === copy;
  return response;
}

function openFile(event) {
  const fetching = fetchAndKeep(event.request);
  event.waitUntil(fetching.catch(() => {}));
  return replyOr(recall(event.request), fetching, isPageRecalled ? 0 : OTHER_PATIENCE_MS);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { method, mode, destination } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(openPage(event));
  else if (!servesLinks && ["script", "style", "font", "image"].includes(destination)) event.respondWith(openFile(event));
});
