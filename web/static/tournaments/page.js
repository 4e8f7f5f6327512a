import { html, useEffect, useRef } from "../html.js";
import { Loaded, Page, Panel } from "../widgets/page.js";
import { listed } from "../words.js";
import { CrossTable } from "./cross-table.js";
import { refreshEntries } from "./entries.js";
import { History } from "./history.js";
import { isVast, useTournament } from "./live.js";
import { openByItself } from "./next-match.js";
import { Bracket, Rounds } from "./rounds.js";
import { SaveButtons } from "./saving.js";
import { NextRound } from "./situation.js";
import { Entrants, Standings } from "./standings.js";
import { TakingPart } from "./taking-part.js";
import { progress, Terms } from "./terms.js";

/** Opens a match that starts while the page is on show. One that had started may have been left on purpose. */
function useNextMatch(matchId) {
  const known = useRef(matchId);
  useEffect(() => {
    if (matchId && matchId !== known.current) openByItself(matchId);
  }, [matchId]);
}

function headline({ tournament, standings }) {
  if (tournament.status !== "finished") return progress(tournament);
  const winners = standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (!winners.length) return "Finished, with no winner";
  return `${listed(winners)} ${winners.length > 1 ? "share first place" : "wins"}`;
}

function Tournament(shown) {
  const { tournament, myMatch } = shown;
  useNextMatch(myMatch?.id);
  useEffect(() => {
    refreshEntries();
  }, [tournament.version]);
  // A cancelled one's matches are played out.
  const live = !tournament.ended_at || myMatch;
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
      ${tournament.next_round && html`<div role="status"><${NextRound} tournament=${tournament} /></div>`}
    </div>
    ${live && html`<div class="pair">${terms}<${TakingPart} ...${shown} /></div>`}
    ${tournament.started_at ? results : html`<${Entrants} ...${shown} />`}
    ${tournament.started_at && html`<${SaveButtons} ...${shown} />`}
    ${!live && terms}
    <${History} ...${shown} />
  `;
}

/** `?invite=` opens a private one. */
export function TournamentPage({ id, query: { invite }, accountId }) {
  const live = useTournament(id, invite, accountId);
  if (live.shutOut) {
    return html`
      <${Page} title="Tournament" narrow>
        <p class="empty" role="status">You have no entry in this private tournament any more, so you cannot see it.</p>
      <//>
    `;
  }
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
