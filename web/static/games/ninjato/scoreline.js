import { html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { SeatMark } from "../../match/seat.js";
import { ROUNDS } from "./cards.js";

/** The round and the honor at a glance, for screens on which the full standing is far below. */
export function Scoreline() {
  const { round, order, players } = useTable().state;
  return html`
    <div class="scoreline" aria-hidden="true">
      <b>Round ${round} of ${ROUNDS.length}</b>
      ${order.map((seat) => html`<span><${SeatMark} seat=${seat} />${players[seat].honor}</span>`)}
    </div>
  `;
}
