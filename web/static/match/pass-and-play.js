// Seats that share a screen. A hand is shown from when its seat asks until it is hidden or its turn is over.

import { hasEnded, isMyTurn } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { html, useState } from "../html.js";
import { Button } from "../widgets/button.js";
import { ordinal } from "../words.js";
import { seatColour, seatName } from "./seat.js";

/** Answers whether the hands are `covered`, and on the caller's turn the prompt's `lead` and `notice`. */
export function useSharedScreen(match) {
  const [holder, setHolder] = useState(null);
  const seat = match.to_act;
  const shared = GAMES[match.game].hasSecrets && match.your_seats.length > 1 && !hasEnded(match);
  if (holder !== null && isMyTurn(match) && holder !== seat) setHolder(null);
  const covered = shared && holder !== seat;
  if (!shared || !isMyTurn(match)) return { covered };
  if (!covered) {
    const hide = () => setHolder(null);
    return {
      covered,
      lead: html`<${Button} kind="quiet" aria-label="Hide my hand" onClick=${hide}>Hide<//>`,
    };
  }
  const which = ordinal(match.your_seats.indexOf(seat) + 1);
  return {
    covered,
    lead: html`<${Button} kind="primary" icon="eye" onClick=${() => setHolder(seat)}>Show my hand<//>`,
    notice: {
      ask: `Pass the screen to ${seatName(match, seat)}`,
      help: `That is the ${which} player on this screen, who has ${seatColour(seat)}.`,
      seat,
    },
  };
}
