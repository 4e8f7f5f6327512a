// The caller's searches for a match, kept in step with the server's queue, and shared by the browser's tabs.
//
// Only `search` asks for a match. A renewal names its entry, so no tab, however late, can ask for a second.

import { persistentStore } from "../store.js";
import { get, getAll, post, remove, session } from "./http.js";

const LOOK_MS = { live: 1500, daily: 30_000 };
/** A live entry lapses after a minute unless it is renewed. */
const RENEW_MS = 20_000;
const ENDINGS_KEPT = 20;
const DAY_SECONDS = 86400;

/**
 * `waiting` holds entries as the server lists them. `ended` holds `{ entry, matchId, seen }` for those
 * that it lists no more; one without a `matchId` has lapsed or was withdrawn.
 */
export const searches = persistentStore("tatami.searches", null);

export function mySearches() {
  const accountId = session.get()?.account.id;
  const known = searches.get();
  return accountId && known?.accountId === accountId ? known : { accountId, waiting: [], ended: [] };
}

export const isLive = (entry) => entry.pace === "live";

const among = (entries, { id }) => entries.some((entry) => entry.id === id);
const entriesOf = (endings) => endings.map(({ entry }) => entry);

/** An ending is final: a list that was read before it cannot bring the entry back. */
function learn({ entries = [], endings = [] }) {
  const before = mySearches();
  if (!before.accountId) return;
  const ended = [...before.ended.filter(({ entry }) => !among(entriesOf(endings), entry)), ...endings];
  const waiting = [...before.waiting.filter((entry) => !among(entries, entry)), ...entries]
    .filter((entry) => !among(entriesOf(ended), entry))
    .toSorted((a, b) => a.created_at.localeCompare(b.created_at));
  const after = { ...before, waiting, ended: ended.slice(-ENDINGS_KEPT) };
  if (JSON.stringify(after) !== JSON.stringify(before)) searches.set(after);
}

export const markSeen = (ending) => learn({ endings: [{ ...ending, seen: true }] });

/** When this tab last renewed each live entry that it has had on show. A forgotten tab keeps none alive. */
const renewed = new Map();

export async function search(wish) {
  const entry = await post("/queue", wish);
  if (isLive(entry)) renewed.set(entry.id, Date.now());
  learn({ entries: [entry] });
  return entry;
}

/** If the entry was paired a moment before, its match is told of like any other. */
export async function stopSearch(entry) {
  try {
    await remove(`/queue/${entry.id}`);
    markSeen({ entry, matchId: null });
  } catch (problem) {
    if (problem.status !== 404) throw problem;
    await refreshSearches();
  }
}

async function matchFrom(entry) {
  const { game, rated, players, created_at: since } = entry;
  const made = await getAll("/matches", { mine: true, origin: "queue", game, rated, since });
  const fits = ({ id, seats, clock }) =>
    seats.length === players &&
    clock.move_seconds < DAY_SECONDS === isLive(entry) &&
    !mySearches().ended.some(({ matchId }) => matchId === id);
  return made.findLast(fits);
}

export async function refreshSearches() {
  const { accountId, waiting } = mySearches();
  if (!accountId) return;
  const stillMine = () => mySearches().accountId === accountId;
  const { results: entries } = await get("/queue", { limit: 200 }, { tries: 1 });
  if (!stillMine()) return;
  learn({ entries });
  for (const entry of waiting.filter((each) => !among(entries, each))) {
    const match = await matchFrom(entry);
    if (stillMine() && among(mySearches().waiting, entry))
      learn({ endings: [{ entry, matchId: match?.id ?? null, seen: false }] });
  }
}

async function renew({ id, game }) {
  if (!document.hidden && !renewed.has(id)) renewed.set(id, 0);
  if (!renewed.has(id) || Date.now() - renewed.get(id) < RENEW_MS) return;
  await post("/queue", { game, renews: id });
  renewed.set(id, Date.now());
}

/** A stream would tell a second sooner, but would take one of the six connections that a browser allows. */
export function watchSearches() {
  let lookedAt = 0;
  let looking = false;

  async function look() {
    if (looking || !navigator.onLine) return;
    [looking, lookedAt] = [true, Date.now()];
    try {
      await refreshSearches();
      await Promise.all(mySearches().waiting.filter(isLive).map(renew));
    } catch {
      // The next look mends it.
    }
    looking = false;
  }

  let accountId = session.get()?.account.id;
  session.watch((now) => {
    if (now?.account.id === accountId) return;
    accountId = now?.account.id;
    look();
  });
  document.addEventListener("visibilitychange", () => document.hidden || look());
  const isDue = ({ pace }) => Date.now() - lookedAt >= LOOK_MS[pace];
  setInterval(() => mySearches().waiting.some(isDue) && look(), 500);
  look();
}
