// The clans as they are being scored, with what each is worth and who is placed in it, and what came of that.

import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Moment } from "../../match/moment.js";
import { ownSeat } from "../../match/narration.js";
import { SeatLabel, SeatMark, seatName } from "../../match/seat.js";
import { Art } from "../../widgets/art.js";
import { ordinal } from "../../words.js";
import { CLANS } from "./cards.js";
import { clanHonor, clanPlaces, scoringOrder } from "./sums.js";

const REWARDED_PLACES = 2;

function Banner({ clan }) {
  const { state, edition } = useTable();
  const places = clanPlaces(state, clan, edition);
  const picking = (place) => state.scoring.clan === clan && state.scoring.place === place;
  return html`
    <div class=${`clan-banner ${clan}`}>
      <h3>
        <${Art} name=${`crest-${clan}`} /><b>${CLANS[clan]}</b>${clanHonor(state, clan)} honor
      </h3>
      ${places.map(
        ({ seat, influence }, index) =>
          (index < REWARDED_PLACES || (state.phase === "disguise" && seat === state.active)) &&
          html`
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

function Rewards({ clan, facts }) {
  const { match } = useTable();
  const rewards = facts.filter((fact) => fact.clan === clan && fact.type.endsWith("_awarded"));
  return html`
    <li class=${clan}>
      <b><${Art} name=${`crest-${clan}`} />${CLANS[clan]}</b>
      ${rewards.map(
        ({ seat, honor }) => html`
          <span>
            <${SeatMark} seat=${seat} />
            <span>${seat === ownSeat(match) ? "You" : seatName(match, seat)}</span>
            <b>${honor === undefined ? "a rumor" : `+${honor}`}</b>
          </span>
        `,
      )}
      ${!rewards.length && html`<span class="muted">No reward</span>`}
    </li>
  `;
}

function tell(facts) {
  const since = facts.slice(facts.findLastIndex(({ type }) => type === "scoring_began") + 1);
  return {
    title: "The clans are scored",
    body: html`
      <ul class="rewards">
        ${Object.keys(CLANS).map((clan) => html`<${Rewards} clan=${clan} facts=${since} />`)}
      </ul>
    `,
  };
}

export const Scored = () => html`<${Moment} after="scoring_ended" tell=${tell} />`;
