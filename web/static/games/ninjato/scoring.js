// The clans as they are being scored: what each is worth, and who is placed in it.

import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { SeatLabel } from "../../match/seat.js";
import { Art } from "../../widgets/art.js";
import { ordinal } from "../../words.js";
import { CLANS } from "./cards.js";
import { clanHonor, clanPlaces, scoringOrder } from "./sums.js";

const REWARDED_PLACES = 2;

function Banner({ clan }) {
  const { state, edition } = useTable();
  const places = clanPlaces(state, clan, edition).slice(0, REWARDED_PLACES);
  const picking = (place) => state.scoring.clan === clan && state.scoring.place === place;
  return html`
    <div class=${`clan-banner ${clan}`}>
      <h3>
        <${Art} name=${`crest-${clan}`} /><b>${CLANS[clan]}</b>${clanHonor(state, clan)} honor
      </h3>
      ${places.map(
        ({ seat, influence }, index) => html`
          <p class=${classes(picking(index + 1) && "picking")}>
            ${ordinal(index + 1)}<${SeatLabel} seat=${seat} /><small>${influence} influence</small>
          </p>
        `,
      )}
      ${!places.length && html`<p class="muted">Nobody has an envoy here.</p>`}
    </div>
  `;
}

export function Scoring() {
  const { state, edition } = useTable();
  return html`
    <section class="clan-scoring" aria-label="The clans are scored">
      ${scoringOrder(state, edition).map((clan) => html`<${Banner} clan=${clan} />`)}
    </section>
  `;
}
