import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { ownSeat } from "../../match/narration.js";
import { SeatMark, seatName } from "../../match/seat.js";
import { ROUNDS } from "./cards.js";

/** The round, and each seat's honor in turn order. */
export function Scoreline() {
  const { match, state, toAct } = useTable();
  return html`
    <b>Round ${state.round}<small>/${ROUNDS.length}</small></b>
    ${state.order.map(
      (seat) => html`
        <span class=${classes("score", `seat-${seat}`, seat === toAct && "active")}>
          <span class="unseen">${seatName(match, seat)}</span>
          <${SeatMark} seat=${seat} />
          <span>${state.players[seat].honor}${seat === ownSeat(match) && html`<small>you</small>`}</span>
        </span>
      `,
    )}
  `;
}
