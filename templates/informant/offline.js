// Keeps a copy of the page and its files, so that a reload works with no connection.
// The network always comes first, so nobody is left with an old page.

const CACHE = `onoma ${self.registration.scope}`;

async function fetchOrRecall(request) {
  const cache = await caches.open(CACHE);
  let response = Response.error();
  try {
    response = await fetch(request);
    if (response.ok) await cache.put(request, response.clone());
    else if (response.status === 404) await cache.delete(request, { ignoreVary: true });
    if (response.status < 500) return response;
  } catch {
    // No connection: the copy will do.
  }
  return (await cache.match(request, { ignoreVary: true })) ?? response;
}

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// The first visit loads its files before this worker exists, so the page names them.
self.addEventListener("message", (event) => {
  event.waitUntil(Promise.all(event.data.map((address) => fetchOrRecall(new Request(address)))));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPart = ["script", "style", "font", "image"].includes(request.destination);
  if (isPart || request.url === self.registration.scope) event.respondWith(fetchOrRecall(request));
});
