// The four places where a shuriken buys something.

import { html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { usePhone } from "../../match/screen.js";
import { Art } from "../../widgets/art.js";
import { titled } from "../../words.js";
import { CardBack, DojoCard, Envoy, Rumor, SkillTile } from "./pieces.js";
import { Shuriken } from "./shuriken.js";
import { Clans } from "./standing.js";

function Place({ name, purpose, children }) {
  return html`
    <section class=${`place ${name}`} aria-label=${titled(name)}>
      <div class="place-head">
        <${Art} name=${name} />
        <h2>${titled(name)}</h2>
        <p>${purpose}</p>
        <${Shuriken} place=${name} />
      </div>
      ${children}
    </section>
  `;
}

function Offers({ ids, piece, pick }) {
  // Keyed by card and copy, so that only a newly drawn card makes an entrance.
  return html`
    <div class="offers">
      ${ids.map(
        (id, spot) => html`
          <${piece} key=${`${id} ${spot - ids.indexOf(id)}`} id=${id} pick=${pick?.(id, spot)} />
        `,
      )}
      ${!ids.length && html`<span class="bare">Nothing more this round</span>`}
    </div>
  `;
}

export function Dojo({ turn }) {
  const { dojo, piles } = useTable().state;
  return html`
    <${Place} name="dojo" purpose="Take cards. Last in leads next round.">
      <div class="dojo-floor">
        <${CardBack} label=${`Deck of ${piles.dojo.size}`} count=${piles.dojo.size} pick=${turn.deck} />
        ${dojo.map((value) => html`<${DojoCard} value=${value} pick=${turn.dojoCard?.(value)} />`)}
        ${
          turn.dojo &&
          html`
            <button
              type="button"
              class=${`legal train ${turn.dojo.mark ?? ""}`}
              data-move
              aria-label="Train at the dojo"
              onClick=${turn.dojo.onPick}
            >
              <span>Train</span>
            </button>
          `
        }
      </div>
    <//>
  `;
}

export function Sensei({ turn }) {
  return html`
    <${Place} name="sensei" purpose="Pay a card for a skill. A style you know is free.">
      <${Offers} ids=${useTable().state.sensei} piece=${SkillTile} pick=${turn.skill} />
    <//>
  `;
}

export function Palace({ turn }) {
  return html`
    <${Place} name="palace" purpose="Bribe envoys for honor and influence.">
      <${Offers} ids=${useTable().state.palace} piece=${Envoy} pick=${turn.envoy} />
      ${usePhone() && html`<${Clans} />`}
    <//>
  `;
}

const Reward = (rumor) => html`<${Rumor} ...${rumor} free />`;

export function Pavilion({ turn }) {
  const { pavilion, scoring } = useTable().state;
  return html`
    <${Place} name="pavilion" purpose="Spread rumors, which score at the end.">
      <${Offers} ids=${pavilion} piece=${scoring ? Reward : Rumor} pick=${turn.rumor} />
    <//>
  `;
}
