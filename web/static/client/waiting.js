// The matches that wait for whoever is logged in, known on every page.

import { createStore } from "../store.js";
import { get, session } from "./http.js";
import { isMyTurn } from "./matches.js";

const REFRESH_MS = 30_000;

export function invitesMe(match) {
  const me = session.get()?.account.id;
  return (
    match.status === "open" && match.seats.some((seat) => seat.status === "invited" && seat.account_id === me)
  );
}

export const waitsForMe = (match) => isMyTurn(match) || invitesMe(match);

const deadlineOf = (match) => (match.deadline ? Date.parse(match.deadline) : Number.MAX_SAFE_INTEGER);

/** Sorts those that wait for the caller first, then by deadline, then the newest. */
export const byUrgency = (a, b) =>
  waitsForMe(b) - waitsForMe(a) || deadlineOf(a) - deadlineOf(b) || b.created_at.localeCompare(a.created_at);

/** Most urgent first. Null until they are known. */
export const waiting = createStore(null);

let changes = 0;

/** For a page that knows all of the caller's running and open matches. */
export function setWaiting(matches) {
  changes++;
  waiting.set(matches.filter(waitsForMe).toSorted(byUrgency));
}

/** For a page that follows one match, and so knows of it first. */
export function noteMatch(match) {
  const known = waiting.get();
  if (known && known.some(({ id }) => id === match.id) !== waitsForMe(match))
    setWaiting([...known.filter(({ id }) => id !== match.id), match]);
}

/** A stream would tell sooner, but would take one of the six connections that a browser allows. */
export async function refreshWaiting() {
  if (!session.get() || !navigator.onLine) return;
  const asked = changes;
  const list = (filter) => get("/matches", { [filter]: true, order: "deadline", limit: 200 }, { tries: 1 });
  const pages = await Promise.all(["my_turn", "invited"].map(list)).catch(() => null);
  // An answer is passed over if something newer has been learnt while it was on its way.
  if (pages && asked === changes) setWaiting(pages.flatMap((page) => page.results));
}

export function watchWaiting() {
  let accountId = session.get()?.account.id;
  session.watch((now) => {
    if (now?.account.id === accountId) return;
    accountId = now?.account.id;
    changes++;
    waiting.set(null);
    refreshWaiting();
  });
  document.addEventListener("visibilitychange", () => document.hidden || refreshWaiting());
  setInterval(refreshWaiting, REFRESH_MS);
  refreshWaiting();
}
