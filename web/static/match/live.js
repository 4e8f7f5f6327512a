// A match as it is played: what is on show, what may be done, and the tools beside the board.

import { hasCompany } from "../client/chat.js";
import { post } from "../client/http.js";
import { downloadExport, hasEnded, isMyTurn, seatsInPlay } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { useInterval, useStore, useTitle } from "../hooks.js";
import { html, useState } from "../html.js";
import { ChatTool } from "../people/chat.js";
import { Onward, useTurns } from "../notices/turns.js";
import { go, link } from "../router.js";
import { AfterTournamentMatch } from "../tournaments/next-match.js";
import { Button, LinkButton } from "../widgets/button.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { showProblem, showToast } from "../widgets/toast.js";
import { ConnectionBanner } from "./connection.js";
import { HintButton } from "./hint.js";
import { seatName } from "./seat.js";
import { Table } from "./table.js";
import { outcome } from "./terms.js";

const REMATCH_POLL_MS = 4000;

function refused(problem) {
  if (problem.code === "stale_version") showToast("The match moved on first, so that move was not played.");
  else showProblem(problem);
}

function Afterwards({ match, invite }) {
  async function rematch() {
    const next = await post(`/matches/${match.id}/rematch`, {}, { tries: 3 });
    go(`/matches/${next.id}`);
  }

  return html`
    ${match.tournament_id && html`<${AfterTournamentMatch} match=${match} invite=${invite} />`}
    ${
      match.your_seats.length > 0 &&
      !match.tournament_id &&
      html`
        <${Button} kind="primary" onClick=${rematch}>${match.rematch_id ? "Go to the rematch" : "Rematch"}<//>
      `
    }
    <${LinkButton} icon="hint" href=${link(`/matches/${match.id}/review`, { invite })}>Review<//>
    <${LinkButton} icon="play" href=${link(`/matches/${match.id}`, { at: 0, invite })}>Replay<//>
    <${Button} icon="download" onClick=${() => downloadExport(match, invite)}>Export<//>
  `;
}

function Tools({ feed, match, table, invite }) {
  const playing = match.status === "running" && seatsInPlay(match).length > 0;
  const warning = html`
    <p>You give up ${seatsInPlay(match).length > 1 ? "all your seats" : "your seat"} and cannot win.</p>
  `;
  return html`
    ${
      table.version < match.version &&
      html`<${Button} kind="tool" icon="last" onClick=${() => feed.skip()}>Skip<//>`
    }
    ${
      playing &&
      !match.rated &&
      !match.tournament_id &&
      html`
        <${HintButton} />
        <${Button}
          kind="tool"
          icon="undo"
          disabled=${!match.can_undo || !table.legal.length}
          onClick=${() => feed.command("undo", { version: table.version })}
        >
          Undo
        <//>
      `
    }
    ${hasCompany(match) && html`<${ChatTool} chat=${feed.chat} match=${match} />`}
    <${LinkButton}
      kind="tool"
      icon="history"
      href=${link(`/matches/${match.id}`, { at: table.version, invite })}
    >
      History
    <//>
    ${
      playing &&
      html`
        <${ConfirmButton}
          kind="tool"
          icon="flag"
          title="Resign this match?"
          verb="Resign"
          warning=${warning}
          onConfirm=${() => feed.command("resign")}
        >
          Resign
        <//>
      `
    }
  `;
}

export function LiveMatch({ feed, invite }) {
  const { match, edition, events, shown, skew, sending, connected } = useStore(feed.store);
  const game = GAMES[match.game];
  useTitle(isMyTurn(match) ? `Your turn · ${game.name}` : game.name);

  // An ended match has no stream to tell of a rematch.
  const hasRival = match.seats.some((seat, index) => seat.account_id && !match.your_seats.includes(index));
  const awaitsRematch =
    hasEnded(match) && match.your_seats.length > 0 && hasRival && !match.rematch_id && !match.tournament_id;
  useInterval(() => document.hidden || feed.refresh(), awaitsRematch ? REMATCH_POLL_MS : null);

  // In pass-and-play a hand is shown only from when its seat asks until its decisions are over.
  const [holder, setHolder] = useState(null);
  const sharesScreen = game.hasSecrets && match.your_seats.length > 1 && !hasEnded(match);
  const caughtUp = shown >= match.version;
  useTurns(match, caughtUp);
  if (holder !== null && isMyTurn(match) && holder !== match.to_act) setHolder(null);
  const covered = sharesScreen && holder !== match.to_act;

  const past = events.filter((event) => event.version <= shown);
  const present = caughtUp && !covered;
  const position = present ? match : [past.at(-1), ...events].find((event) => event.state);
  const mayAct = present && isMyTurn(match);
  const table = {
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
    act: (action) => feed.act(shown, action).catch(refused),
    skew,
    notice: null,
    onward: caughtUp && html`<${Onward} match=${match} />`,
  };

  if (caughtUp && hasEnded(match)) {
    table.notice = { ask: outcome(match), controls: html`<${Afterwards} match=${match} invite=${invite} />` };
  } else if (caughtUp && covered && isMyTurn(match)) {
    table.notice = {
      ask: `Pass the screen to ${seatName(match, match.to_act)}`,
      seat: match.to_act,
      help: "Hands stay hidden until their owner is looking.",
      controls: html`
        <${Button} kind="primary" icon="eye" onClick=${() => setHolder(match.to_act)}>Show my hand<//>
      `,
    };
  }

  return html`
    <${Table}
      table=${table}
      busy=${sending}
      tools=${html`<${Tools} feed=${feed} match=${match} table=${table} invite=${invite} />`}
      banner=${html`<${ConnectionBanner} connected=${connected} sending=${sending} />`}
    />
  `;
}
