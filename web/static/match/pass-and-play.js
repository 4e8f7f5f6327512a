// Seats that share a screen. A hand is shown from when its seat asks until it is hidden or its turn is over.
//
// Show my hand has the start of the prompt to itself. A button that was there before it could vanish
// just as it was tapped, and the tap would show the next player's cards.

import { hasEnded, isMyTurn } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { withdrawExplanation } from "../games/explain.js";
import { html, useLayoutEffect, useState } from "../html.js";
import { Button } from "../widgets/button.js";
import { ordinal } from "../words.js";
import { seatColour, seatName } from "./seat.js";

/** Answers whether the screen is `shared` and `covered`, and on the caller's turn its parts of the prompt. */
export function useSharedScreen(match, caughtUp) {
  const [holder, setHolder] = useState(null);
  const seat = match.to_act;
  const shared = GAMES[match.game].hasSecrets && match.your_seats.length > 1 && !hasEnded(match);
  if (holder !== null && (holder !== seat || !caughtUp)) setHolder(null);
  const covered = shared && holder !== seat;
  useLayoutEffect(() => {
    if (covered) withdrawExplanation();
  }, [covered]);

  if (!shared || !isMyTurn(match) || !caughtUp) return { shared, covered };
  if (!covered) {
    const hide = () => setHolder(null);
    return {
      shared,
      covered,
      trail: html`<${Button} key="hide" kind="trail" aria-label="Hide my hand" onClick=${hide}>Hide<//>`,
    };
  }
  const which = ordinal(match.your_seats.indexOf(seat) + 1);
  return {
    shared,
    covered,
    lead: html`<${Button} kind="primary" icon="eye" onClick=${() => setHolder(seat)}>Show my hand<//>`,
    notice: {
      ask: `Pass the screen to ${seatName(match, seat)}`,
      help: `That is the ${which} player on this screen, who has ${seatColour(seat)}.`,
      seat,
    },
  };
}
