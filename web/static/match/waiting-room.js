// A match that has not started: who is in, and how to bring the rest.

import { PasswordOffer } from "../account/guests.js";
import { logInLink, mayLogIn } from "../account/returning.js";
import { ensureAccount } from "../client/account.js";
import { hasCompany } from "../client/chat.js";
import { post, session } from "../client/http.js";
import { acceptInvitation, hostOf, leaveMatch } from "../client/matches.js";
import { invitesMe, waiting } from "../client/waiting.js";
import { GAMES } from "../games/catalog.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { challengerIn, rivalIn } from "../lobby/challenges.js";
import { NextMatch, PushOffer } from "../notices/turns.js";
import { ChatPanel } from "../people/chat.js";
import { HostButton, PersonButton } from "../people/person.js";
import { go, link } from "../router.js";
import { Button, LinkButton } from "../widgets/button.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Page } from "../widgets/page.js";
import { showToast } from "../widgets/toast.js";
import { ConnectionBanner } from "./connection.js";
import { InvitationLink } from "./links.js";
import { RematchButton } from "./rematch.js";
import { SeatMark, seatName } from "./seat.js";
import { clockTerms, Terms } from "./terms.js";

const SEAT_STATUS = { open: "Waiting", invited: "Invited", playing: "Ready" };

const CALLS_OFF = "The match is called off for everybody.";
const WAYS_OUT = {
  host: { verb: "Call it off", title: "Call this match off?", done: "You have called the match off." },
  invited: { verb: "Decline", title: "Decline this invitation?", done: "You have declined the invitation." },
  seated: { verb: "Leave", title: "Leave this table?", done: "You have left the table." },
};

function Seats({ match }) {
  const row = ({ status, link: byLink, account_id: id, name }, seat) => html`
    <li>
      <span class="seat-label"><${SeatMark} seat=${seat} /><b>${seatName(match, seat)}</b></span>
      <div class="buttons">
        <${PersonButton} id=${id} name=${name} matchId=${match.id} />
        ${
          match.status === "open" &&
          html`<span class="tag">${status === "open" && byLink ? "By link" : SEAT_STATUS[status]}</span>`
        }
      </div>
    </li>
  `;
  return html`<ol class="rows" aria-label="Seats">${match.seats.map(row)}</ol>`;
}

function LeaveButton({ match, role }) {
  const { verb, title, done } = WAYS_OUT[role];
  // Nothing says whether a seat that has been taken was kept for its holder by name.
  const byLink = match.your_seats.every((seat) => match.seats[seat].link);
  const freed = byLink
    ? "Your seat is open again."
    : "If you were invited by name, the match is called off for everybody. Otherwise your seat is open again.";

  async function leave() {
    await leaveMatch(match);
    go("/");
    showToast(done);
  }

  const warning = html`<p>${role === "seated" ? freed : CALLS_OFF}</p>`;
  return html`<${ConfirmButton} title=${title} verb=${verb} warning=${warning} onConfirm=${leave}>${verb}<//>`;
}

function roleOf(match, me) {
  const mine = match.seats.filter((seat) => me && seat.account_id === me);
  if (me && match.creator_id === me) return "host";
  if (mine.some((seat) => seat.status === "invited")) return "invited";
  return mine.length ? "seated" : null;
}

/** Each has invited the other, on other terms or at the same moment. */
function CrossedChallenge({ match }) {
  const rival = rivalIn(match);
  const theirs = useStore(waiting)?.find(
    (other) => rival && challengerIn(other).account_id === rival.account_id,
  );
  if (!theirs) return null;

  async function accept() {
    await acceptInvitation(theirs);
    go(`/matches/${theirs.id}`);
    await leaveMatch(match);
  }

  const terms = [GAMES[theirs.game]?.name, theirs.rated ? "rated" : "unrated", clockTerms(theirs.clock)];
  return html`
    <div class="crossed" role="status">
      <p><b>${rival.name} has challenged you too:</b> ${terms.join(", ").replace("Untimed", "untimed")}.</p>
      <div class="buttons">
        <${Button} kind="primary" onClick=${accept}>Play that one instead<//>
        <${LinkButton} href=${link(`/matches/${theirs.id}`)}>See its terms<//>
      </div>
    </div>
  `;
}

/** What an open match's page says first. */
function Headline({ match }) {
  if (!invitesMe(match)) return html`<p class="muted">The match starts as soon as every seat is taken.</p>`;
  const host = hostOf(match);
  const offer = match.rematch_of ? "offers a rematch" : "invites you";
  return html`<p><b>${host ? `${host} ${offer}` : "You are invited"}.</b></p>`;
}

function Gathering({ feed, match, invite, me }) {
  const role = roleOf(match, me);
  const invited = role === "invited";
  const hasRoom = match.seats.some((seat) => seat.status === "open" && (invite || !seat.link));
  // A visitor would be made a guest, and guests cannot play rated.
  const mayJoin = invited || (hasRoom && !match.your_seats.length && (me || !match.rated));

  async function join() {
    // Making a guest opens the page afresh and closes `feed`, so the request cannot go through it.
    await ensureAccount();
    await post(`/matches/${match.id}/join`, invite && !invited ? { invite } : {}, { tries: 3 });
    await feed.refresh();
  }

  const why = !hasRoom ? "if you were invited" : match.rated ? "to play rated" : "to play under your own name";
  return html`
    ${role && !invited && html`<${InvitationLink} match=${match} invite=${invite} />`}
    <${Terms} match=${match} />
    <div class="buttons">
      ${mayJoin && html`<${Button} kind="primary" onClick=${join}>${invited ? "Accept" : "Take a seat"}<//>`}
      ${role && html`<${LeaveButton} key=${role} match=${match} role=${role} />`}
      ${invited && html`<${HostButton} match=${match} />`}
      <${NextMatch} match=${match} />
    </div>
    ${!role && mayLogIn() && html`<p><a href=${logInLink()}>Log in</a> ${why}.</p>`}
  `;
}

function CalledOff({ match, me }) {
  const earlier = roleOf(match, me) && match.rematch_of;
  return html`
    <${Terms} match=${match} />
    <div class="buttons">
      ${
        earlier
          ? html`
            <${RematchButton} of=${earlier}>Offer it again<//>
            <${LinkButton} href=${link(`/matches/${earlier}`)}>Back to the last match<//>
          `
          : html`<${LinkButton} href=${link("/new", { game: match.game })}>Set up another<//>`
      }
      <${NextMatch} match=${match} />
      <${LinkButton} href="#/">Back to the lobby<//>
    </div>
  `;
}

export function WaitingRoom({ feed, invite }) {
  const { match, events, connected } = useStore(feed.store);
  const me = useStore(session)?.account.id;
  const game = GAMES[match.game];
  const open = match.status === "open";
  return html`
    <${Page} title=${game.name} narrow>
      <${ConnectionBanner} connected=${connected} />
      <section class="panel waiting-room">
        <img class="cover" src=${game.cover} alt="" />
        <h1>${game.name}</h1>
        ${
          open
            ? html`<${Headline} match=${match} />`
            : html`<p role="status"><b>${events.at(-1).text.replace("is aborted", "is off")}</b></p>`
        }
        ${me === match.creator_id && html`<${CrossedChallenge} match=${match} />`}
        <${Seats} match=${match} />
        <${open ? Gathering : CalledOff} feed=${feed} match=${match} invite=${invite} me=${me} />
      </section>
      ${hasCompany(match) && html`<${ChatPanel} chat=${feed.chat} match=${match} />`}
      <${PasswordOffer} match=${match} />
      <${PushOffer} match=${match} />
    <//>
  `;
}
