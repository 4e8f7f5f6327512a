// Entering and leaving, for oneself and one's bots.

import { logInLink, signUpLink } from "../account/returning.js";
import { ensureAccount } from "../client/account.js";
import { getAll, session } from "../client/http.js";
import { useLoad, useStore } from "../hooks.js";
import { html } from "../html.js";
import { fullLink, link } from "../router.js";
import { Button, LinkButton } from "../widgets/button.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { CopyField } from "../widgets/form.js";
import { Panel } from "../widgets/page.js";
import { entries } from "./entries.js";
import { command, Organizing } from "./organizing.js";
import { situation } from "./situation.js";

const WHO_MAY_ENTER = {
  humans: "This tournament is for people. Bots cannot enter.",
  bots: "This tournament is for bots. People cannot enter, but their bots can.",
  any: "Bots may enter this tournament, so you may be paired with one.",
};
const WALKOVER = "A match under way is resigned, and all the rest are lost by walkover.";

/** One who could play: the viewer, or with `bot` one of their bots. */
function Candidate({ tournament, standing, bot, invite }) {
  const open = tournament.status === "open";
  const entered = standing?.status === "playing";
  if (!entered && !open) return null;
  const leave = () => command(tournament, "leave", { bot, invite });
  const [enterText, leaveText] = bot ? [`Enter ${bot}`, `Withdraw ${bot}`] : ["Enter", "Leave"];

  async function enter() {
    await ensureAccount();
    await command(tournament, "join", { bot, invite });
  }

  let control = html`<${Button} kind="primary" onClick=${enter}>${enterText}<//>`;
  if (entered) {
    control = html`
      <${ConfirmButton}
        title=${bot ? `Withdraw ${bot}?` : "Leave this tournament?"}
        verb=${bot ? "Withdraw" : "Leave"}
        warning=${html`<p>${open ? "Entering again is possible until it starts." : WALKOVER}</p>`}
        onConfirm=${leave}
      >
        ${leaveText}
      <//>
    `;
  }
  const state = `${bot ? `${bot} has` : "You have"} ${entered ? "" : "not "}entered`;
  return html`<li><span>${state}</span>${control}</li>`;
}

function Entries({ tournament, standings, invite }) {
  const account = useStore(session)?.account;
  const { entrants, rated, status } = tournament;
  const named = account?.kind === "player";
  const bots = useLoad(
    (signal) => (named && entrants !== "humans" ? getAll("/bots", {}, { signal }) : []),
    [account?.id, named],
  ).value;
  const candidate = (id, bot) => html`
    <${Candidate}
      key=${id}
      tournament=${tournament}
      standing=${standings.find((row) => row.id === id)}
      bot=${bot}
      invite=${invite}
    />
  `;
  const mayPlay = entrants !== "bots" && (named || !rated);
  return html`
    <ul class="rows entries">
      ${mayPlay && candidate(account?.id)}${bots?.map((bot) => candidate(bot.id, bot.username))}
    </ul>
    ${status === "open" && !named && !mayPlay && html`<p><a href=${logInLink()}>Log in</a> or <a href=${signUpLink()}>sign up</a> to take part.</p>`}
    ${
      !named &&
      (mayPlay || status !== "open") &&
      !standings.some((row) => row.id === account?.id) &&
      html`<p>Have you entered with an account? <a href=${logInLink()}>Log in</a></p>`
    }
    ${
      status === "open" &&
      named &&
      entrants !== "humans" &&
      bots?.length === 0 &&
      html`<p>You have no bot yet. <a href=${link("/account")}>Make one</a> in your account.</p>`
    }
  `;
}

export function TakingPart({ tournament, standings, myMatch, invite, accountId }) {
  const { id, status, entrants, visibility } = tournament;
  const entry = useStore(entries).find((each) => each.tournament.id === id);
  const more = entry?.state === "bye" ? tournament.round < tournament.rounds : entry?.state === "waiting";
  const waits = !myMatch && (more || entry?.state === "entered");
  const secret = tournament.invite ?? invite;
  return html`
    <${Panel} title="Taking part">
      <p><b>${WHO_MAY_ENTER[entrants]}</b></p>
      ${
        myMatch &&
        html`<${LinkButton} kind="primary" icon="play" href=${link(`/matches/${myMatch.id}`)}>Go to your match<//>`
      }
      ${entry && situation(entry) && html`<p role="status"><b>${situation(entry)}</b></p>`}
      ${waits && html`<p role="status">Keep this page open, and your next match opens by itself.</p>`}
      ${!tournament.ended_at && html`<${Entries} tournament=${tournament} standings=${standings} invite=${invite} />`}
      ${
        (secret || visibility !== "private") &&
        html`
          <${CopyField}
            label=${status === "open" ? "Invite others with this link" : "Others can watch with this link"}
            value=${fullLink(`/tournaments/${id}`, { invite: secret })}
          />
        `
      }
      ${tournament.organizer_id === accountId && !tournament.ended_at && html`<${Organizing} tournament=${tournament} />`}
    <//>
  `;
}
