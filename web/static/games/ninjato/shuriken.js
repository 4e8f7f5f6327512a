// Where this round's shuriken lie. The view does not say, since they block nothing, but the log does.

import { html } from "../../html.js";
import { actionsInForce, useTable } from "../../match/context.js";
import { SeatMark, seatName } from "../../match/seat.js";
import { listed } from "../../words.js";

const SHURIKEN_EACH = 3;
const PLACES = { visit_dojo: "dojo", learn_skill: "sensei", bribe_envoy: "palace", spread_rumor: "pavilion" };

const placeOf = (action) => (action.type === "raid" ? action.house : PLACES[action.type]);

/** `place` is a house's number or the name of another place. */
export function Shuriken({ place }) {
  const { match, state, events } = useTable();
  const thrown = state.players.reduce((count, { shuriken }) => count + SHURIKEN_EACH - shuriken, 0);
  const placings = actionsInForce(events).filter(({ action }) => placeOf(action) !== undefined);
  const here = placings
    .slice(Math.max(0, placings.length - thrown))
    .filter(({ action }) => placeOf(action) === place);
  if (!here.length) return null;
  const label = `Shuriken of ${listed(here.map(({ seat }) => seatName(match, seat)))}`;
  return html`
    <span class="thrown" role="img" aria-label=${label} title=${label}>
      ${here.map(({ seat, version }) => html`<${SeatMark} key=${version} seat=${seat} />`)}
    </span>
  `;
}
