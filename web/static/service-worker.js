// Shows pushes while no page is open, and opens what they tell of. It caches no page, so none is ever stale.

/** Where the pages leave the ids of the matches that wait, for the app's badge. */
const WAITING = "/waiting";

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.hash));
});

async function pages() {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter((page) => new URL(page.url).pathname === "/");
}

async function show(notice) {
  // Only the hash is kept, so a notice can lead nowhere but into this client.
  const { hash } = new URL(notice.url, location.href);
  await registration.showNotification(notice.title, {
    body: notice.body,
    icon: "/static/art/app-192.png",
    badge: "/static/art/app-badge.png",
    // News of a match replaces the last, but a message does not hide a turn.
    tag: notice.type === "message" ? `message ${hash}` : hash,
    renotify: true,
    data: { hash },
  });
  for (const page of await pages()) page.postMessage({ type: "notice" });
  await count(notice);
}

async function count({ type, match_id: id }) {
  const cache = await caches.open("tatami");
  const waiting = new Set(await (await cache.match(WAITING))?.json());
  if (["invited", "your_turn", "deadline"].includes(type)) waiting.add(id);
  if (type === "finished") waiting.delete(id);
  await cache.put(WAITING, Response.json([...waiting]));
  await navigator.setAppBadge?.(waiting.size).catch(() => {});
}

async function open(hash) {
  const all = await pages();
  const page = all.find(({ url }) => new URL(url).hash === hash) ?? all[0];
  if (!page) return clients.openWindow(`/${hash}`);
  page.postMessage({ type: "open", hash });
  return page.focus();
}
