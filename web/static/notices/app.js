// What goes on behind every page: the service worker, the badge, searches, one's matches and tournaments.

import { finishLoggingOut } from "../client/account.js";
import { session } from "../client/http.js";
import { isMyTurn } from "../client/matches.js";
import { watchDevice } from "../client/push.js";
import { refreshWaiting, waiting, watchWaiting } from "../client/waiting.js";
import { followOwnMatches } from "../lobby/own-matches.js";
import { followSearches } from "../lobby/searches.js";
import { route } from "../router.js";
import { createStore } from "../store.js";
import { watchEntries } from "../tournaments/entries.js";
import { chime } from "./sound.js";

/** The browser's offer to install the client, while it stands. */
export const installOffer = createStore(null);

async function showBadge(matches) {
  if (!matches && session.get()) return;
  const ids = (matches ?? []).map(({ id }) => id);
  // The service worker counts on from here while no page is open.
  await (await caches.open("tatami")).put("/waiting", Response.json(ids));
  await navigator.setAppBadge?.(ids.length);
}

/** And for the offer of a rematch. The match on show has a sound of its own, after the others' moves. */
function chimeForTurnsElsewhere() {
  let before = null;
  waiting.watch((matches) => {
    const turns = matches?.filter((match) => isMyTurn(match) || match.rematch_of).map(({ id }) => id);
    if (before && turns?.some((id) => !before.includes(id) && !route.get().path.endsWith(id))) chime();
    before = turns;
  });
}

async function closeNoticesOfThisPage() {
  const notices = await (await navigator.serviceWorker.ready).getNotifications();
  for (const notice of notices) if (!document.hidden && notice.data?.hash === location.hash) notice.close();
}

export function startApp() {
  finishLoggingOut();
  addEventListener("online", finishLoggingOut);
  followSearches();
  watchWaiting();
  watchEntries();
  followOwnMatches();
  chimeForTurnsElsewhere();
  route.watch(({ query }) => query.at === undefined && refreshWaiting());
  // Browsers offer the rest only over HTTPS and on localhost.
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.register("/service-worker.js").catch(() => {});
  navigator.serviceWorker.onmessage = ({ data }) => {
    if (data.type === "open") location.hash = data.hash;
    else refreshWaiting();
  };
  waiting.watch((matches) => showBadge(matches).catch(() => {}));
  route.watch(() => closeNoticesOfThisPage().catch(() => {}));
  addEventListener("beforeinstallprompt", installOffer.set);
  addEventListener("appinstalled", () => installOffer.set(null));
  watchDevice();
}
