// A match as it is played: what is on show, what may be done, and the tools beside the board.

import { PasswordOffer } from "../account/guests.js";
import { hasCompany } from "../client/chat.js";
import { downloadExport, hasEnded, isMyTurn, seatsInPlay } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { useStore, useTitle } from "../hooks.js";
import { html } from "../html.js";
import { Onward, useTurns } from "../notices/turns.js";
import { ChatTool } from "../people/chat.js";
import { link } from "../router.js";
import { AfterTournamentMatch } from "../tournaments/next-match.js";
import { Button, LinkButton } from "../widgets/button.js";
import { showProblem, showToast } from "../widgets/toast.js";
import { ConnectionBanner } from "./connection.js";
import { ending } from "./ending.js";
import { useHint } from "./hint.js";
import { useSharedScreen } from "./pass-and-play.js";
import { useRatingNews } from "./rating.js";
import { Rematch } from "./rematch.js";
import { AbortButton, ResignButton } from "./resign.js";
import { Table } from "./table.js";
import { UndoButton } from "./undo.js";

const OVERTAKEN = ["stale_version", "match_not_running", "not_your_turn"];

function refused(problem) {
  if (OVERTAKEN.includes(problem.code)) showToast("The match moved on first, so that move was not played.");
  else showProblem(problem);
}

function Afterwards({ feed, match, invite }) {
  return html`
    ${
      match.tournament_id
        ? html`<${AfterTournamentMatch} match=${match} invite=${invite} />`
        : match.your_seats.length > 0 && html`<${Rematch} feed=${feed} match=${match} />`
    }
    <${LinkButton} icon="hint" href=${link(`/matches/${match.id}/review`, { invite })}>Review<//>
    <${LinkButton} icon="play" href=${link(`/matches/${match.id}`, { at: 0, invite })}>Replay<//>
    <${Button} icon="download" onClick=${() => downloadExport(match, invite)}>Export<//>
  `;
}

function Tools({ feed, match, version, invite, hint }) {
  const playing = match.status === "running" && seatsInPlay(match).length > 0;
  return html`
    ${playing && !match.rated && !match.tournament_id && html`${hint}<${UndoButton} feed=${feed} />`}
    ${hasCompany(match) && html`<${ChatTool} chat=${feed.chat} match=${match} />`}
    <${LinkButton} kind="tool" icon="history" href=${link(`/matches/${match.id}`, { at: version, invite })}>
      History
    <//>
    ${playing ? html`<${ResignButton} feed=${feed} />` : html`<${AbortButton} feed=${feed} match=${match} />`}
  `;
}

export function LiveMatch({ feed, invite }) {
  const { match, edition, events, shown, skew, sending, connected } = useStore(feed.store);
  const game = GAMES[match.game];
  useTitle(isMyTurn(match) ? `Your turn · ${game.name}` : game.name);
  const caughtUp = shown >= match.version;
  useTurns(match, caughtUp);
  const screen = useSharedScreen(match, caughtUp);
  const ratingNews = useRatingNews(match);

  const past = events.filter((event) => event.version <= shown);
  const present = caughtUp && !screen.covered;
  const position = present ? match : [past.at(-1), ...events].find((event) => event.state);
  const mayAct = present && isMyTurn(match);
  const result = hasEnded(match) && {
    ...ending(match),
    ...(ratingNews && { help: ratingNews }),
    controls: html`<${Afterwards} feed=${feed} match=${match} invite=${invite} />`,
  };
  const skip = html`<${Button} key="skip" kind="trail" icon="last" onClick=${() => feed.skip()}>Skip<//>`;
  const table = {
    live: true,
    match,
    edition,
    events: past,
    version: shown,
    state: position.state,
    toAct: present ? match.to_act : position.active,
    prompt: position.prompt,
    summary: position.summary,
    viewer: present || match.your_seats.length === 1 ? match.viewer : null,
    legal: mayAct ? match.legal_actions : [],
    labels: mayAct ? match.labels : [],
    act: (action) => feed.move("actions", { version: shown, action }).catch(refused),
    skew,
    notice: (caughtUp && (result || screen.notice)) || null,
    // Skip vanishes by itself, so it lies where nothing will appear: a move's button, or Show my hand.
    lead: caughtUp || screen.shared ? screen.lead : skip,
    trail: caughtUp || !screen.shared ? screen.trail : skip,
    onward: caughtUp && html`<${Onward} match=${match} />`,
  };
  const hint = useHint(table);

  return html`
    <${Table}
      table=${{ ...table, ...hint.onTable }}
      busy=${sending}
      tools=${html`
        <${Tools} feed=${feed} match=${match} version=${shown} invite=${invite} hint=${hint.button} />
      `}
      banner=${html`<${ConnectionBanner} connected=${connected} sending=${sending} />`}
      aside=${html`
        ${!result && ratingNews && html`<p class="side-box" role="note">${ratingNews}</p>`}
        <${PasswordOffer} match=${match} />
      `}
    />
  `;
}
