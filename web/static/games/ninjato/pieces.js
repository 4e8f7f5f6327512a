// The things on the table. Each is a button when it is given a `pick`, and a picture otherwise.

import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art } from "../../widgets/art.js";
import { counted, titled } from "../../words.js";
import { CLANS, costInWords, envoyName, guardOf, rumorName, RUMORS, skillOf, WORTH } from "./cards.js";
import { honorRange } from "./sums.js";

/** An envoy's face, from each age upwards. */
const PORTRAITS = [
  [0, "young"],
  [20, "youth"],
  [30, "grown"],
  [40, "lady"],
  [49, "monk"],
  [60, "old"],
];
const DRAWN_STYLES = ["snake", "crane", "tiger"];

/** `pick` is `{ onPick, chosen }`, where `chosen` is left out unless the piece toggles. */
export function Piece({ class: kind, label, pick, children }) {
  if (!pick)
    return html`<div class=${`piece ${kind}`} role="img" aria-label=${label} title=${label}>${children}</div>`;
  return html`
    <button
      type="button"
      class=${`piece legal ${kind}`}
      aria-label=${label}
      title=${label}
      aria-pressed=${pick.chosen}
      onClick=${pick.onPick}
    >
      ${children}
    </button>
  `;
}

export function DojoCard({ value, phantom, pick }) {
  return html`
    <${Piece}
      class=${classes("dojo-card", phantom && "phantom")}
      label=${`${phantom ? "Phantom" : "Card"} ${value}`}
      pick=${pick}
    >
      <b>${value}</b>
      ${value === 3 ? html`<small>±1</small>` : html`<${Art} name=${value < 3 ? "stealth" : "strength"} />`}
    <//>
  `;
}

export function CardBack({ label, count, pick }) {
  return html`
    <${Piece} class="dojo-card face-down" label=${label} pick=${pick}>
      <${Art} name="seat-0" /><small>${count}</small>
    <//>
  `;
}

export function Treasure({ kind, red, pick }) {
  const worth = kind === "gold" ? "wild" : `worth ${WORTH[kind]}`;
  const label = `${titled(kind)}, ${worth}${red ? ", red: guarded by an elite" : ""}`;
  return html`
    <${Piece} class=${classes("treasure", red && "red")} label=${label} pick=${pick}>
      <${Art} name=${kind} />${kind !== "gold" && html`<small>${WORTH[kind]}</small>`}
    <//>
  `;
}

export function Token({ clan, honor, pick }) {
  return html`
    <${Piece} class=${`token ${clan}`} label=${`${CLANS[clan]}, ${honor} honor`} pick=${pick}>
      <${Art} name=${`crest-${clan}`} /><b>${honor}</b>
    <//>
  `;
}

export function SkillSign({ skill }) {
  return html`<span class="sign">${skill.sign ?? html`<${Art} name=${skill.art} />`}</span>`;
}

/** A tile in full, as the sensei offers it. */
export function SkillTile({ id, pick }) {
  const skill = skillOf(id, useTable().edition);
  const emblem = DRAWN_STYLES.find((style) => style === skill.style);
  const price = skill.cost === "any" ? "any card" : `a ${skill.cost}`;
  return html`
    <${Piece}
      class="card skill"
      label=${`${skill.name}: ${skill.text} ${titled(skill.style)} style. Costs ${price}.`}
      pick=${pick}
    >
      <span class="card-head"><${SkillSign} skill=${skill} /><b>${skill.name}</b></span>
      <span class="card-text">${skill.text}</span>
      ${emblem && html`<${Art} name=${emblem} class="watermark" />`}
      <span class="card-foot">
        <span class="style">${emblem && html`<${Art} name=${emblem} />`}${titled(skill.style)}</span>
        <span class="price">pay <span class="fee">${skill.cost}</span></span>
      </span>
    <//>
  `;
}

/** A tile that a seat has learned. */
export function OwnTile({ tile, pick }) {
  const skill = skillOf(tile.id, useTable().edition);
  const label = `${skill.name}${tile.ready ? "" : ", used"}: ${skill.text} ${titled(skill.style)} style.`;
  return html`
    <${Piece} class=${classes("tile", !tile.ready && "used")} label=${label} pick=${pick}>
      <${SkillSign} skill=${skill} /><small>${skill.name}</small>
    <//>
  `;
}

function Cost({ cost }) {
  const [least, most] = honorRange(cost);
  const slot = (kind) =>
    kind in WORTH
      ? html`<${Art} name=${kind} />`
      : html`<span class="slot">${kind === "any" ? "?" : "="}</span>`;
  return html`
    <span class="card-foot">
      <span class="cost">${cost.map(slot)}</span>
      <span class="gain"><${Art} name="honor" />${least}${most > least && `–${most}`}</span>
    </span>
  `;
}

export function Envoy({ id, pick }) {
  const { edition } = useTable();
  const { clan, age, mask, cost } = edition.envoys[id];
  const [, portrait] = PORTRAITS.findLast(([from]) => age >= from) ?? PORTRAITS[0];
  const label = `${envoyName(id, edition)}${mask ? ", masked" : ""}. Costs ${costInWords(cost)}.`;
  return html`
    <${Piece} class=${`card envoy ${clan}`} label=${label} pick=${pick}>
      <span class="band"><${Art} name=${`crest-${clan}`} />${CLANS[clan]}</span>
      <span class="portrait">
        <span class="age"><small>age</small><b>${age}</b></span>
        <${Art} name=${`envoy-${portrait}`} />
        ${mask && html`<${Art} name="mask" class="mask" />`}
      </span>
      <${Cost} cost=${cost} />
    <//>
  `;
}

/** An envoy that a seat has bribed. */
export function OwnEnvoy({ id, pick }) {
  const { edition, state } = useTable();
  const { clan, age, mask } = edition.envoys[id];
  const disguises = state.scoring?.disguised.filter((other) => other === id).length;
  return html`
    <${Piece}
      class=${`own-envoy ${clan}`}
      label=${`${envoyName(id, edition)}${mask ? ", masked" : ""}`}
      pick=${pick}
    >
      <${Art} name=${`crest-${clan}`} /><b>${age}</b>
      ${mask && html`<span class="masked"><${Art} name="mask" />${disguises > 0 && `+${disguises}`}</span>`}
    <//>
  `;
}

export function Rumor({ id, pick }) {
  const { edition } = useTable();
  const { kind, cost } = edition.rumors[id];
  return html`
    <${Piece}
      class="card rumor"
      label=${`${rumorName(id, edition)}: ${RUMORS[kind]} Costs ${costInWords(cost)}.`}
      pick=${pick}
    >
      <span class="band"><${Art} name=${kind} />${titled(kind)}</span>
      <span class="card-text">${RUMORS[kind]}</span>
      <${Art} name=${kind} class="watermark" />
      <${Cost} cost=${cost} />
    <//>
  `;
}

/** A seat's rumors of one kind. */
export function OwnRumors({ kind, count }) {
  return html`
    <${Piece} class="own-rumor" label=${`${counted(count, `${kind} rumor`)}: ${RUMORS[kind]}`}>
      <${Art} name=${kind} /><b>×${count}</b>
    <//>
  `;
}

/** A guard or elite in full. `facing` is the raid in which it is being fought, if it is. */
export function Guard({ id, facing, sentry }) {
  const { name, elite, alarm, honor, fighters } = guardOf(id, useTable().edition);
  const title = sentry ? "Sentry" : name;
  const values = fighters.map(
    ({ strength, stealth }) => `strength over ${strength} or stealth under ${stealth}`,
  );
  const note = elite ? `Elite, worth ${honor} honor` : alarm && !sentry && "Sounds the alarm";
  return html`
    <${Piece}
      class=${classes("guard", elite && "elite")}
      label=${`${title}: beaten by ${values.join(", then ")}.${note ? ` ${note}.` : ""}`}
    >
      <${Art} name=${elite ? "elite" : "guard"} />
      <span class="guard-words">
        <b>${title}</b>
        ${fighters.map(
          (fighter, index) => html`
            <span class=${classes("fighter", facing?.fighter > index && "beaten")}>
              ${["strength", "stealth"].map(
                (approach) => html`
                  <span class=${classes(facing?.fighter === index && facing.approach === approach && "faced")}>
                    <${Art} name=${approach} />${fighter[approach]}
                  </span>
                `,
              )}
            </span>
          `,
        )}
        ${note && html`<small>${!elite && html`<${Art} name="alarm" />`}${note}</small>`}
      </span>
    <//>
  `;
}
