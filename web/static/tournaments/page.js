import { html, useEffect, useRef } from "../html.js";
import { go } from "../router.js";
import { Loaded, Page, Panel } from "../widgets/page.js";
import { listed } from "../words.js";
import { CrossTable } from "./cross-table.js";
import { isVast, useTournament } from "./live.js";
import { Bracket, Rounds } from "./rounds.js";
import { Entrants, Standings } from "./standings.js";
import { TakingPart } from "./taking-part.js";
import { progress, Terms } from "./terms.js";

/** Opens a match that starts while the page is on show. One that had started may have been left on purpose. */
function useNextMatch(matchId) {
  const known = useRef(matchId);
  useEffect(() => {
    if (matchId && matchId !== known.current) go(`/matches/${matchId}`);
  }, [matchId]);
}

function headline({ tournament, standings }) {
  if (tournament.status !== "finished") return progress(tournament);
  const winners = standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
  return `${listed(winners)} ${winners.length > 1 ? "share first place" : "wins"}`;
}

function Tournament(shown) {
  const { tournament, myMatch } = shown;
  useNextMatch(myMatch?.id);
  const results =
    tournament.format === "knockout"
      ? html`<${Bracket} ...${shown} /><${Standings} ...${shown} />`
      : html`
        <${Standings} ...${shown} />
        ${!isVast(tournament) && html`<${CrossTable} ...${shown} />`}
        <${Rounds} ...${shown} />
      `;
  const terms = html`<${Panel} title="Terms"><${Terms} tournament=${tournament} /><//>`;
  return html`
    <div class="welcome">
      <h1>${tournament.name}</h1>
      <p role="status">${headline(shown)}</p>
    </div>
    ${!tournament.ended_at && html`<div class="pair">${terms}<${TakingPart} ...${shown} /></div>`}
    ${tournament.started_at ? results : html`<${Entrants} ...${shown} />`}
    ${tournament.ended_at && terms}
  `;
}

/** `?invite=` opens a private one. */
export function TournamentPage({ id, query: { invite }, accountId }) {
  const live = useTournament(id, invite, accountId);
  return html`
    <${Page} title=${live.value?.tournament.name ?? "Tournament"}>
      <${Loaded} from=${live}>
        ${(value) => html`
          <div class="tournament"><${Tournament} ...${value} invite=${invite} accountId=${accountId} /></div>
        `}
      <//>
    <//>
  `;
}
