// Links to pass on. Each says who can open it, and none is offered that would fail its reader.

import { hasEnded } from "../client/matches.js";
import { html, useState } from "../html.js";
import { fullLink } from "../router.js";
import { Check, CopyField } from "../widgets/form.js";

function Shared({ label, match, query, readers }) {
  return html`
    <${CopyField} label=${label} value=${fullLink(`/matches/${match.id}`, query)} />
    <p class="muted">${readers}</p>
  `;
}

/** A seat that is kept for a link needs the secret, which its host has, and whoever came by that link. */
export function InvitationLink({ match, invite }) {
  const vacant = match.seats.filter((seat) => seat.status === "open");
  const secret = vacant.some((seat) => seat.link) ? (match.invite ?? invite) : null;
  if (!vacant.length) return null;
  if (!secret && vacant.every((seat) => seat.link))
    return html`<p class="muted">Ask the host for the link that fills the open seats.</p>`;
  const who = match.rated ? "Anyone with this link and an account" : "Anyone with this link";
  const readers = `${who} can take a seat${secret ? ", and watch" : " that is open to all"}.`;
  return html`<${Shared} label="Invitation link" match=${match} query=${{ invite: secret }} readers=${readers} />`;
}

function readersOf(match) {
  if (match.visibility !== "private") return "Anyone with this link can open it.";
  const others = match.tournament_id ? ", and those who can see its tournament" : "";
  return `This match is private. Only its host and players can open this link, once logged in${others}.`;
}

/** Only the host may hand out the secret of a private match. */
export function PositionLink({ match, at, seat }) {
  const [widened, setWidened] = useState(false);
  const ended = hasEnded(match);
  const query = { at, seat: ended ? seat : null, invite: widened ? match.invite : null };
  const readers = widened
    ? "Anyone with this link can open the whole of this private match. That cannot be taken back."
    : readersOf(match);
  return html`
    <${Shared}
      label="Link"
      match=${match}
      query=${query}
      readers=${`${readers}${ended ? "" : " Until the match ends, nobody sees another's secrets by it."}`}
    />
    ${
      match.visibility === "private" &&
      match.invite &&
      html`<${Check} label="Let anyone with the link open it" checked=${widened} onChange=${setWidened} />`
    }
  `;
}
