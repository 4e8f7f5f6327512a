import { session } from "../client/http.js";
import { seatsInPlay } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { html } from "../html.js";
import { ConfirmButton } from "../widgets/dialog.js";

function consequence(match, events) {
  const mine = seatsInPlay(match);
  const hasMoved = events.some(({ by, seat }) => by === "player" && match.your_seats.includes(seat));
  if (!hasMoved && !match.tournament_id)
    return "You have made no move yet, so the match is called off for everybody.";
  const staying = match.seats.filter(({ status }, seat) => status === "playing" && !mine.includes(seat));
  const ends =
    staying.every(({ kind }) => kind === "ai") || (GAMES[match.game].competitive && staying.length === 1);
  const seats = mine.length > 1 ? "all your seats" : "your seat";
  const next = ends ? "The match ends." : "The others play on, with the medium AI in your place.";
  return `You give up ${seats} and cannot win. ${next}${match.rated ? " It counts as a loss for your rating." : ""}`;
}

export function ResignButton({ feed }) {
  const { match, events } = feed.store.get();
  return html`
    <${ConfirmButton}
      kind="tool"
      icon="flag"
      title="Resign this match?"
      verb="Resign"
      warning=${html`<p>${consequence(match, events)}</p>`}
      onConfirm=${() => feed.command("resign")}
    >
      Resign
    <//>
  `;
}

/** A match between AI seats alone has nobody who could resign, so its host may stop it. */
export function AbortButton({ feed, match }) {
  const hosted = match.creator_id === session.get()?.account.id;
  if (!hosted || match.status !== "running" || !match.seats.every(({ level }) => level)) return null;
  return html`
    <${ConfirmButton}
      kind="tool"
      icon="flag"
      title="Call this match off?"
      verb="Call it off"
      warning=${html`<p>The AI stops playing, and the match has no result.</p>`}
      onConfirm=${() => feed.command("leave")}
    >
      Call it off
    <//>
  `;
}
