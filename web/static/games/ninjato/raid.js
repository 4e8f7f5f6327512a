// The raid in progress: what is left in the house, who guards it, and the loot so far.

import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { usePhone } from "../../match/screen.js";
import { SeatMark, seatName } from "../../match/seat.js";
import { Art } from "../../widgets/art.js";
import { byValue, CLANS, TOKEN_HONORS } from "./cards.js";
import { Hoard } from "./houses.js";
import { Guard, Token, Treasure } from "./pieces.js";
import { Clans } from "./standing.js";

function FreeTokens({ house, turn }) {
  const { houses } = useTable().state;
  const free = (clan) =>
    TOKEN_HONORS.filter((honor) => !houses.some((other) => other.clan === clan && other.honor === honor));
  return Object.keys(CLANS)
    .filter((clan) => clan !== house.clan)
    .map(
      (clan) => html`
        <div class="raid-part" role="group" aria-label=${`${CLANS[clan]} tokens`}>
          <h3>${CLANS[clan]}</h3>
          <div class="hoard">
            ${free(clan).map(
              (honor) => html`
                <${Token} clan=${clan} honor=${honor} pick=${turn.token?.(clan, honor)} />
              `,
            )}
          </div>
        </div>
      `,
    );
}

function Fight({ house, turn }) {
  const { raid, phase } = useTable().state;
  // Every guard after the sentry is met with loot in hand.
  const atTheGate = raid.loot.length === 0;
  return html`
    <div class="raid-part" role="group" aria-label="In the house">
      <h3>In the house</h3>
      <${Hoard} house=${house} pick=${turn.houseTreasure} />
    </div>
    ${
      raid.guard
        ? html`<${Guard} key=${raid.loot.length} id=${raid.guard} facing=${raid} sentry=${atTheGate} />`
        : html`<p class="no-guard">${phase === "keep" ? "The fight is lost" : "The guard is beaten"}</p>`
    }
    <div class="raid-part" role="group" aria-label="Loot">
      <h3>Loot</h3>
      <div class="hoard">
        ${byValue(raid.loot).map(
          (kind, index) => html`
            <${Treasure} kind=${kind} pick=${turn.loot?.(kind, index)} />
          `,
        )}
        ${atTheGate && html`<span class="bare">None yet</span>`}
      </div>
    </div>
  `;
}

export function Raid({ turn }) {
  const { match, state } = useTable();
  const { raid, active, phase } = state;
  const phone = usePhone();
  return html`
    <section class=${classes("raid", phase === "token" && "handing-over")} aria-label="Raid">
      <div class="raid-title">
        <${Art} name=${raid.approach} />
        <h2>Raid by ${raid.approach}</h2>
        <p><${SeatMark} seat=${active} /><span>${seatName(match, active)} in house ${raid.house + 1}</span></p>
      </div>
      <${phase === "token" ? FreeTokens : Fight} house=${state.houses[raid.house]} turn=${turn} />
      ${phone && phase === "token" && html`<${Clans} />`}
    </section>
  `;
}
