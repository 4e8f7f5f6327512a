// The caller's matches that ended without a result, and not by their wish, which would otherwise just vanish.

import { get } from "../client/http.js";
import { useLoad, useStore } from "../hooks.js";
import { html } from "../html.js";
import { persistentStore } from "../store.js";
import { Button } from "../widgets/button.js";
import { Panel } from "../widgets/page.js";
import { MatchRows } from "./match-list.js";

const NEWS_MS = 7 * 86_400_000;
const DISMISSED_KEPT = 200;

const dismissed = persistentStore("tatami.called-off", []);

function isNews(match, accountId) {
  if (Date.parse(match.server_time) - Date.parse(match.ended_at) > NEWS_MS) return false;
  if (match.started_at) return match.abort_reason === "timed_out";
  const hosted = match.creator_id === accountId;
  if (match.abort_reason === "creator_left") return !hosted;
  // Whoever had not accepted may be the one who declined.
  return hosted || match.seats.some((seat) => seat.account_id === accountId && seat.status === "playing");
}

/** `ownIds` names the caller's open and running matches: when it changes, one may have been called off. */
export function CalledOff({ accountId, ownIds }) {
  const seen = useStore(dismissed);
  const query = { mine: true, status: "aborted" };
  const page = useLoad((signal) => get("/matches", query, { signal }), [accountId, ownIds.join()]).value;
  const news = page?.results.filter((match) => isNews(match, accountId) && !seen.includes(match.id)) ?? [];
  if (!news.length) return null;
  const dismiss = () => dismissed.set([...seen, ...news.map(({ id }) => id)].slice(-DISMISSED_KEPT));
  return html`
    <${Panel} title="Called off" action=${html`<${Button} kind="quiet" onClick=${dismiss}>Dismiss<//>`}>
      <${MatchRows} matches=${news} />
    <//>
  `;
}
