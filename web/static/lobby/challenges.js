// Two players who challenge each other want one match, not two waiting rooms.

import { getAll, session } from "../client/http.js";
import { acceptInvitation, createMatch } from "../client/matches.js";
import { invitesMe } from "../client/waiting.js";

/** In a match of two that waits for an answer, the seat that is not the caller's. */
export function rivalIn({ seats, status }) {
  const others = seats.filter((seat) => seat.account_id !== session.get()?.account.id);
  return status === "open" && seats.length === 2 && others.length === 1 && others[0].account_id && others[0];
}

/** Whether two objects differ only in what is left out, off or empty. */
function alike(a, b) {
  const valueOf = (object, key) => JSON.stringify(object?.[key] || null);
  return Object.keys({ ...a, ...b }).every((key) => valueOf(a, key) === valueOf(b, key));
}

/** The seat of the one who has challenged the caller to this match, if it is a challenge. */
export function challengerIn(match) {
  const rival = invitesMe(match) && rivalIn(match);
  return rival?.account_id === match.creator_id && rival;
}

function offersTheSame(match, settings) {
  const rival = challengerIn(match);
  const seats = settings.seats.map((seat) => seat.toLowerCase());
  const terms = ({ game, edition, visibility, rated, seed }) => ({ game, edition, visibility, rated, seed });
  return (
    rival &&
    alike(seats.toSorted(), [`@${rival.name.toLowerCase()}`, "me"]) &&
    alike(terms(match), terms(settings)) &&
    alike(match.clock, settings.clock) &&
    alike(match.options, settings.options)
  );
}

/** Creates a match, unless its one invitee has already offered the very same. That is then accepted. */
export async function createOrAccept(settings) {
  const challenges = session.get() && settings.seats.some((seat) => seat.startsWith("@"));
  const invitations = challenges ? await getAll("/matches", { invited: true, game: settings.game }) : [];
  const theirs = invitations.find((match) => offersTheSame(match, settings));
  return theirs ? acceptInvitation(theirs) : createMatch(settings);
}
