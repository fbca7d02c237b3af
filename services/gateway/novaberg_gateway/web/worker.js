// Keeps the app's own files, and nothing that anyone has said. The gateway puts `FILES` and
// `VERSION` before this script, so that each release is a new worker.

const PATIENCE_MS = 3000;
const OUTAGE_MS = 15_000;

let unreachableUntil = 0;

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(VERSION).then((cache) => cache.addAll(FILES)));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (FILES.includes(pathname)) event.respondWith(freshOrKept(event.request, pathname));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showConversation());
});

async function takeOver() {
  for (const name of await caches.keys()) if (name !== VERSION) await caches.delete(name);
  await clients.claim();
}

/** The network comes first, so that an old app never talks to a new gateway. */
async function freshOrKept(request, path) {
  const kept = await caches.match(path);
  if (!kept) return fetch(request);
  // Without this, each level of imports would wait for a dead network anew.
  if (path !== "/" && Date.now() < unreachableUntil) return kept;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), late]);
  const isReached = fresh && fresh.status < 500;
  unreachableUntil = isReached ? 0 : Date.now() + OUTAGE_MS;
  return isReached ? fresh : kept;
}

async function showConversation() {
  const [open] = await clients.matchAll({ type: "window" });
  if (!open) return clients.openWindow("/#/gespraech");
  await open.focus();
  await open.navigate("/#/gespraech");
}
