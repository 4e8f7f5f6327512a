// What follows a tournament's match: the way back to the table, and the next match once it starts.

import { get } from "../client/http.js";
import { html, useEffect, useState } from "../html.js";
import { go, link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { myRunningMatch } from "./live.js";

// Long enough to read the result, and short beside the next match's clock.
const LOOK_EVERY_MS = 3000;
// Whoever opens an older match wants to see that one.
const JUST_ENDED_MS = 10 * 60_000;

export function AfterTournamentMatch({ match, invite }) {
  const id = match.tournament_id;
  const justEnded = Date.parse(match.server_time) - Date.parse(match.ended_at) < JUST_ENDED_MS;
  const [waiting, setWaiting] = useState(justEnded && match.your_seats.length > 0);
  useEffect(() => {
    if (!waiting) return undefined;
    const control = new AbortController();
    const options = { signal: control.signal, tries: 1 };

    async function look() {
      const next = await myRunningMatch(id, options);
      if (next) go(`/matches/${next.id}`);
      else if ((await get(`/tournaments/${id}`, {}, options)).ended_at) setWaiting(false);
    }

    // A look that fails is followed by another.
    const timer = setInterval(() => look().catch(() => {}), LOOK_EVERY_MS);
    return () => {
      clearInterval(timer);
      control.abort();
    };
  }, [id, waiting]);
  return html`
    ${waiting && html`<span class="muted" role="status">Any next match of yours opens by itself.</span>`}
    <${LinkButton} kind="primary" href=${link(`/tournaments/${id}`, { invite })}>Standings<//>
  `;
}
