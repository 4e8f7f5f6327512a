// A match that has not started: who is in, and how to bring the rest.

import { ensureAccount } from "../client/account.js";
import { hasCompany } from "../client/chat.js";
import { post, session } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { ChatPanel } from "../people/chat.js";
import { HostButton, PersonButton } from "../people/person.js";
import { PushOffer } from "../notices/turns.js";
import { fullLink, go } from "../router.js";
import { Button, LinkButton } from "../widgets/button.js";
import { CopyField } from "../widgets/form.js";
import { Page } from "../widgets/page.js";
import { ConnectionBanner } from "./connection.js";
import { SeatMark, seatName } from "./seat.js";
import { outcome, Terms } from "./terms.js";

const SEAT_STATUS = { open: "Waiting", invited: "Invited", playing: "Ready" };

export function WaitingRoom({ feed, invite }) {
  const { match, connected } = useStore(feed.store);
  const me = useStore(session)?.account.id;
  const game = GAMES[match.game];
  const path = `/matches/${match.id}`;
  const open = match.status === "open";
  const mine = match.seats.filter((seat) => me && seat.account_id === me);
  const invited = mine.some((seat) => seat.status === "invited");
  const seated = mine.length > 0 && !invited;
  const created = Boolean(me) && match.creator_id === me;
  const vacant = match.seats.filter((seat) => seat.status === "open");
  const mayJoin = invited || (!seated && vacant.some((seat) => invite || !seat.link));

  async function join() {
    // Making a guest opens the page afresh and closes `feed`, so the request cannot go through it.
    await ensureAccount();
    await post(`${path}/join`, invite && !invited ? { invite } : {}, { tries: 3 });
    await feed.refresh();
  }

  async function leave() {
    await post(`${path}/leave`, {}, { tries: 3 });
    go("/");
  }

  return html`
    <${Page} title=${game.name} narrow>
      <${ConnectionBanner} connected=${connected} />
      <section class="panel waiting-room">
        <img class="cover" src=${game.cover} alt="" />
        <h1>${game.name}</h1>
        <p class="muted">
          ${open ? "The match starts as soon as every seat is taken." : `${outcome(match)}.`}
        </p>
        <ol class="rows" aria-label="Seats">
          ${match.seats.map(
            ({ status, link, account_id: id, name }, seat) => html`
              <li>
                <span class="seat-label"><${SeatMark} seat=${seat} /><b>${seatName(match, seat)}</b></span>
                <div class="buttons">
                  <${PersonButton} id=${id} name=${name} matchId=${match.id} />
                  ${
                    open &&
                    html`
                      <span class="tag">${status === "open" && link ? "By link" : SEAT_STATUS[status]}</span>
                    `
                  }
                </div>
              </li>
            `,
          )}
        </ol>
        ${
          open &&
          vacant.length > 0 &&
          (created || seated) &&
          html`
            <${CopyField} label="Invitation link" value=${fullLink(path, { invite: match.invite ?? invite })} />
          `
        }
        <${Terms} match=${match} />
        <div class="buttons">
          ${
            open &&
            mayJoin &&
            html`<${Button} kind="primary" onClick=${join}>${invited ? "Accept" : "Take a seat"}<//>`
          }
          ${
            open &&
            (created || mine.length > 0) &&
            html`<${Button} onClick=${leave}>${created ? "Call it off" : invited ? "Decline" : "Leave"}<//>`
          }
          ${open && invited && html`<${HostButton} match=${match} />`}
          ${!open && html`<${LinkButton} href="#/">Back to the lobby<//>`}
        </div>
      </section>
      ${hasCompany(match) && html`<${ChatPanel} chat=${feed.chat} match=${match} />`}
      <${PushOffer} match=${match} />
    <//>
  `;
}
