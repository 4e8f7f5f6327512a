import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art } from "../../widgets/art.js";
import { titled } from "../../words.js";
import { byValue, CLANS } from "./cards.js";
import { Piece, Token, Treasure } from "./pieces.js";
import { Shuriken } from "./shuriken.js";

/** A house's treasures in the order in which they are looted. `pick(kind, red)` is optional. */
export function Hoard({ house, pick }) {
  const side = (kinds, red) =>
    byValue(kinds).map((kind) => html`<${Treasure} kind=${kind} red=${red} pick=${pick?.(kind, red)} />`);
  const count = house.plain.length + house.red.length;
  return html`
    <div class=${classes("hoard", count > 6 && "heaped")}>
      ${side(house.plain, false)}${side(house.red, true)}
      ${count === 0 && html`<span class="bare">Emptied</span>`}
    </div>
  `;
}

function Approach({ number, approach, value, pick }) {
  const side = approach === "strength" ? "over" : "under";
  const warning = pick?.mark === "hopeless" ? ", which nothing that you hold can do" : "";
  const label = `Raid house ${number + 1} by ${approach}: ${side} ${value}${warning}`;
  return html`
    <${Piece} class="approach" label=${label} pick=${pick}>
      <${Art} name=${approach} /><span><b>${titled(approach)}</b><small>${side} ${value}</small></span>
    <//>
  `;
}

function House({ house, number, turn }) {
  const { state, edition } = useTable();
  const value = house.sentry === null ? null : edition.guards[house.sentry].value;
  return html`
    <section
      class=${classes("house", house.clan, state.raid?.house === number && "raided")}
      aria-label=${`House ${number + 1}`}
    >
      <div class="roof">
        <${Art} name="roof" class="tiles" />
        <${Token} clan=${house.clan} honor=${house.honor} />
        <h2><span>${CLANS[house.clan]}</span><small>House ${number + 1}</small></h2>
      </div>
      <div class="hall">
        ${
          value !== null &&
          html`
            <${Piece} class="sentry" label=${`Sentry of value ${value}`}>
              <${Art} name="guard" /><b>${value}</b>
            <//>
          `
        }
        <${Hoard} house=${house} />
        <div class="approaches">
          ${
            value !== null &&
            ["strength", "stealth"].map(
              (approach) =>
                html`
                  <${Approach}
                    number=${number}
                    approach=${approach}
                    value=${value}
                    pick=${turn.raid?.(number, approach)}
                  />
                `,
            )
          }
        </div>
      </div>
      <${Shuriken} place=${number} />
    </section>
  `;
}

export function Houses({ turn }) {
  const { houses } = useTable().state;
  return html`
    <div class="houses">
      ${houses.map((house, number) => html`<${House} house=${house} number=${number} turn=${turn} />`)}
    </div>
  `;
}
