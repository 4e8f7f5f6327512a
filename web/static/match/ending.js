// The result, as the prompt announces it to whoever is looking.

import { GAMES } from "../games/catalog.js";
import { html } from "../html.js";
import { Art } from "../widgets/art.js";
import { ownSeat } from "./narration.js";
import { outcome } from "./terms.js";

const PETALS = [...Array(14).keys()];

/** A notice for the prompt. Its `ending` is "won" if a winner is at this screen, or else "over". */
export function ending(match) {
  const { winners = [], reason } = match.result ?? {};
  const wonHere = winners.some((seat) => match.your_seats.includes(seat));
  const told = { ask: outcome(match), ending: wonHere ? "won" : "over" };
  if (!wonHere) return told;
  if (!GAMES[match.game].competitive) return { ...told, ask: "You win!", help: `${told.ask}.` };
  if (ownSeat(match) === null) return told;
  const how = reason === "forfeit" ? " by forfeit" : "!";
  return { ...told, ask: `You ${winners.length > 1 ? "share the win" : "win"}${how}` };
}

/** They fall once across the window, unless motion is unwanted. */
export function Petals() {
  return html`
    <div class="petals">
      ${PETALS.map((at) => html`<i style=${{ "--at": at }}><${Art} name="honor" /></i>`)}
    </div>
  `;
}
