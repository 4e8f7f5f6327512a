// A search for a match, as every page knows of it.

import { session } from "../client/http.js";
import { markSeen, mySearches, searches, watchSearches } from "../client/queue.js";
import { refreshWaiting } from "../client/waiting.js";
import { GAMES } from "../games/catalog.js";
import { useStore } from "../hooks.js";
import { chime } from "../notices/sound.js";
import { route } from "../router.js";

export function useSearches() {
  useStore(session);
  useStore(searches);
  return mySearches();
}

export const inWords = ({ game, players, rated }) =>
  `${GAMES[game]?.name ?? game} for ${players}, ${rated ? "rated" : "unrated"}`;

const unseenMatches = () => mySearches().ended.filter(({ matchId, seen }) => matchId && !seen);

/** Sounds when a match is found, and takes opening it as having seen the news. */
export function followSearches() {
  const heard = new Set();
  function follow() {
    for (const ending of unseenMatches()) {
      if (!heard.has(ending.matchId)) {
        heard.add(ending.matchId);
        chime();
        refreshWaiting();
      }
      if (!document.hidden && route.get().path === `/matches/${ending.matchId}`) markSeen(ending);
    }
  }
  searches.watch(follow);
  route.watch(follow);
  document.addEventListener("visibilitychange", follow);
  watchSearches();
}
