// Where the caller stands in each of their tournaments, known on every page.

import { get, session, writes } from "../client/http.js";
import { isLiveClock } from "../match/terms.js";
import { createStore } from "../store.js";

const LOOK_MS = { live: 3000, slow: 30_000 };
// The result of a match reaches its tournament a moment after the match has ended.
const SETTLE_MS = 800;

/** As `GET /me/entries` lists them, each with the `skew` of the server's clock. */
export const entries = createStore([]);

/** While the caller is banned, the refusal that says so. */
export const suspension = createStore(null);

let [asked, askedAt, again] = [0, 0, null];

export async function refreshEntries({ soonAgain } = {}) {
  if (soonAgain) {
    clearTimeout(again);
    again = setTimeout(refreshEntries, SETTLE_MS);
  }
  if (!session.get() || !navigator.onLine) return;
  const mine = ++asked;
  askedAt = Date.now();
  try {
    const { results } = await get("/me/entries", { limit: 200 }, { tries: 1 });
    if (mine !== asked) return;
    entries.set(results.map((entry) => ({ ...entry, skew: Date.parse(entry.server_time) - Date.now() })));
    suspension.set(null);
  } catch (problem) {
    if (mine !== asked || problem.code !== "account_suspended") return;
    entries.set([]);
    suspension.set(problem);
  }
}

export function watchEntries() {
  let accountId = session.get()?.account.id;
  session.watch((now) => {
    if (now?.account.id === accountId) return;
    accountId = now?.account.id;
    asked++;
    entries.set([]);
    suspension.set(null);
    refreshEntries();
  });
  // Entering, leaving and the like are done on a tournament's page.
  writes.watch(() => location.hash.startsWith("#/tournaments/") && refreshEntries());
  document.addEventListener("visibilitychange", () => document.hidden || refreshEntries());
  const isLive = ({ tournament, state }) =>
    !tournament.ended_at && isLiveClock(tournament.clock) && state !== "playing";
  const isDue = () => Date.now() - askedAt >= LOOK_MS[entries.get().some(isLive) ? "live" : "slow"];
  setInterval(() => !document.hidden && isDue() && refreshEntries(), 500);
  refreshEntries();
}
