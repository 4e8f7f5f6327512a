// The caller's open and running matches, followed live behind every page.

import { session } from "../client/http.js";
import { hasEnded, seatsInPlay } from "../client/matches.js";
import { listen } from "../client/stream.js";
import { setWaiting } from "../client/waiting.js";
import { isLiveClock } from "../match/terms.js";
import { chime } from "../notices/sound.js";
import { route } from "../router.js";
import { createStore, persistentStore } from "../store.js";
import { refreshEntries, suspension } from "../tournaments/entries.js";

const KEPT = 200;

export const ownMatches = createStore([]);

/** The ids of running matches that have been on show in this browser, or whose news was dismissed. */
export const acknowledged = persistentStore("tatami.acknowledged", []);

export function acknowledge(id) {
  if (!acknowledged.get().includes(id)) acknowledged.set([...acknowledged.get(), id].slice(-KEPT));
}

const loadedAt = Date.now();
const isOnShow = ({ id }) => route.get().path === `/matches/${id}`;

/** A slow match that began before this page was loaded is no news. */
function isNews(match) {
  if (match.status !== "running" || !match.clock || !seatsInPlay(match).length) return false;
  if (isOnShow(match) || acknowledged.get().includes(match.id)) return false;
  return isLiveClock(match.clock) || match.startedHereAt > loadedAt;
}

/** Those whose clock runs, though the caller has not looked at them yet. */
export const unnoticedMatches = () => ownMatches.get().filter(isNews);

function follow() {
  // Each connection lists them afresh, which is how one that ended in between drops out.
  let known = new Map();
  let ready = false;
  function show() {
    ownMatches.set([...known.values()].filter((match) => !hasEnded(match)));
    setWaiting([...known.values()]);
  }
  return listen("/me/stream", {
    onConnection(connected) {
      known = new Map();
      ready = false;
      // A ban ends the stream, and this request learns of it.
      if (!connected) refreshEntries();
    },
    on: {
      match(match) {
        const began = known.get(match.id)?.status !== match.status;
        const startedHereAt = Date.now() - (Date.parse(match.server_time) - Date.parse(match.started_at));
        known.set(match.id, { ...match, startedHereAt });
        if (ready) show();
        if (began && match.tournament_id) refreshEntries({ soonAgain: true });
      },
      ready() {
        ready = true;
        show();
      },
    },
  });
}

/** A browser allows six connections to a host, so of its windows only the one last used listens. */
function watchListener(onChange) {
  const listener = persistentStore("tatami.listener", null);
  const me = Math.random();
  const claim = () => document.hidden || listener.set(me);
  const release = () => listener.get() === me && listener.set(null);
  addEventListener("focus", claim);
  addEventListener("pagehide", release);
  document.addEventListener("visibilitychange", () => (document.hidden ? release() : claim()));
  claim();
  listener.watch((holder) => (holder === null && !document.hidden ? setTimeout(claim) : onChange()));
  return () => [me, null].includes(listener.get());
}

export function followOwnMatches() {
  let [followed, stop] = [undefined, null];
  const listens = watchListener(adjust);
  function adjust() {
    const wanted = !suspension.get() && (listens() || route.get().path === "/");
    const accountId = wanted ? session.get()?.account.id : undefined;
    if (accountId === followed) return;
    stop?.();
    ownMatches.set([]);
    [followed, stop] = [accountId, accountId && follow()];
  }
  for (const store of [session, route, suspension]) store.watch(adjust);
  adjust();

  const heard = new Set();
  function notice() {
    const shown = ownMatches.get().find((match) => match.status === "running" && isOnShow(match));
    if (shown && !document.hidden) acknowledge(shown.id);
    // A turn has a sound of its own.
    const fresh = unnoticedMatches().filter(({ id }) => !heard.has(id));
    if (fresh.some((match) => !match.your_seats.includes(match.to_act))) chime();
    for (const { id } of fresh) heard.add(id);
  }
  ownMatches.watch(notice);
  route.watch(notice);
}
