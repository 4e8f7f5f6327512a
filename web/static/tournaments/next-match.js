// What follows a tournament's match: the way back to the table, and the next match once it starts.

import { useStore } from "../hooks.js";
import { html, useEffect } from "../html.js";
import { acknowledge, acknowledged } from "../lobby/own-matches.js";
import { go, link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { isBusy } from "../widgets/form.js";
import { entries } from "./entries.js";

// Long enough to read the result, and short beside the next match's clock.
const READING_MS = 2500;
// Whoever opens an older match wants to see that one.
const JUST_ENDED_MS = 10 * 60_000;

/** Only once for each match, so that Back works, and never over what is being typed. A banner offers it then. */
export function openByItself(matchId) {
  if (acknowledged.get().includes(matchId) || isBusy()) return;
  acknowledge(matchId);
  go(`/matches/${matchId}`);
}

export function AfterTournamentMatch({ match, invite }) {
  const id = match.tournament_id;
  const justEnded = Date.parse(match.server_time) - Date.parse(match.ended_at) < JUST_ENDED_MS;
  const entry = useStore(entries).find(({ tournament }) => tournament.id === id);
  const next = justEnded && match.your_seats.length > 0 && entry?.match_id !== match.id && entry?.match_id;
  useEffect(() => {
    if (!next) return undefined;
    const timer = setTimeout(() => openByItself(next), READING_MS);
    return () => clearTimeout(timer);
  }, [next]);
  return html`<${LinkButton} kind="primary" href=${link(`/tournaments/${id}`, { invite })}>Standings<//>`;
}
