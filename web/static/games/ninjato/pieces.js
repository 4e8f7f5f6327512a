// The things on the table. Each is a button when it is given a `pick`, and a picture otherwise.

import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art } from "../../widgets/art.js";
import { counted, titled } from "../../words.js";
import { CLANS, envoyOf, guardOf, rumorOf, skillOf, WORTH } from "./cards.js";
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

/**
 * `pick` is `{ onPick, chosen, mark }`, where `chosen` is left out unless the piece toggles.
 * A piece that `hasText`, more than is drawn on it, takes the focus even without one, to be asked for it.
 */
export function Piece({ class: kind, label, name, pick, hasText, children }) {
  if (!pick) {
    return html`
      <div class=${`piece ${kind}`} role="img" aria-label=${label} title=${label} tabindex=${hasText && 0}>
        ${children}
      </div>
    `;
  }
  return html`
    <button
      type="button"
      class=${`piece legal ${kind} ${pick.mark ?? ""}`}
      aria-label=${label}
      title=${label}
      data-name=${name}
      data-move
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
    <${Piece} class="dojo-card face-down" name="Deck" label=${label} pick=${pick}>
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
  return html`
    <${Piece}
      class="card skill"
      label=${`${skill.name}: ${skill.does} ${skill.costs}`}
      pick=${pick}
      hasText
    >
      <span class="card-head"><${SkillSign} skill=${skill} /><b>${skill.name}</b></span>
      <span class="card-text">${skill.does}</span>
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
  const label = `${skill.name}${tile.ready ? "" : ", used"}: ${skill.does} ${titled(skill.style)} style.`;
  return html`
    <${Piece} class=${classes("tile", !tile.ready && "used")} label=${label} pick=${pick} hasText>
      <${SkillSign} skill=${skill} /><small>${skill.name}</small>
    <//>
  `;
}

function Cost({ cost, free }) {
  const [least, most] = honorRange(cost);
  const slot = (kind) =>
    kind in WORTH
      ? html`<${Art} name=${kind} />`
      : html`<span class="slot">${kind === "any" ? "?" : "="}</span>`;
  return html`
    <span class="card-foot">
      <span class="cost">${cost.map(slot)}</span>
      <span class="gain">
        ${free ? "Free" : html`<${Art} name="honor" />${least}${most > least && `–${most}`}`}
      </span>
    </span>
  `;
}

/** A card that is `held` has been paid for, and shows no price. */
export function Envoy({ id, pick, held }) {
  const { name, does, costs, clan, age, mask, cost } = envoyOf(id, useTable().edition);
  const [, portrait] = PORTRAITS.findLast(([from]) => age >= from) ?? PORTRAITS[0];
  const label = `${name}${mask ? ", masked" : ""}. ${does}${held ? "" : ` ${costs}`}`;
  return html`
    <${Piece} class=${`card envoy ${clan}`} label=${label} pick=${pick} hasText>
      <span class="band"><${Art} name=${`crest-${clan}`} />${CLANS[clan]}</span>
      <span class="portrait">
        <span class="age"><small>age</small><b>${age}</b></span>
        <${Art} name=${`envoy-${portrait}`} />
        ${mask && html`<${Art} name="mask" class="mask" />`}
      </span>
      ${!held && html`<${Cost} cost=${cost} />`}
    <//>
  `;
}

/** An envoy that a seat has bribed. */
export function OwnEnvoy({ id, pick }) {
  const { edition, state } = useTable();
  const { name, clan, age, mask } = envoyOf(id, edition);
  const disguises = state.scoring?.disguised.filter((other) => other === id).length;
  return html`
    <${Piece}
      class=${`own-envoy ${clan}`}
      label=${`${name}${mask ? ", masked" : ""}`}
      pick=${pick}
    >
      <${Art} name=${`crest-${clan}`} /><b>${age}</b>
      ${mask && html`<span class="masked"><${Art} name="mask" />${disguises > 0 && `+${disguises}`}</span>`}
    <//>
  `;
}

/** It is `free` while it is on offer as a clan's reward. */
export function Rumor({ id, pick, free, held }) {
  const { name, does, costs, kind, cost } = rumorOf(id, useTable().edition);
  const price = free ? `As a reward it is free, and brings no honor now. At other times: ${costs}` : costs;
  return html`
    <${Piece}
      class="card rumor"
      label=${`${name}: ${does}${held ? "" : ` ${price}`}`}
      pick=${pick}
      hasText
    >
      <span class="band"><${Art} name=${kind} />${titled(kind)}</span>
      <span class="card-text">${does}</span>
      <${Art} name=${kind} class="watermark" />
      ${!held && html`<${Cost} cost=${cost} free=${free} />`}
    <//>
  `;
}

/** A seat's rumors of one kind. */
export function OwnRumors({ ids }) {
  const { kind, does } = rumorOf(ids[0], useTable().edition);
  return html`
    <${Piece} class="own-rumor" label=${`${counted(ids.length, `${kind} rumor`)}: ${does}`} hasText>
      <${Art} name=${kind} /><b>×${ids.length}</b>
    <//>
  `;
}

export function HiddenRumors({ count }) {
  return html`
    <${Piece} class="own-rumor" label=${`${counted(count, "rumor")}, face down`}>
      <${Art} name="pavilion" /><b>×${count}</b>
    <//>
  `;
}

/** A guard or elite in full. `facing` is the raid in which it is being fought, if it is. */
export function Guard({ id, facing, sentry }) {
  const { name, does, elite, alarm, honor, fighters } = guardOf(id, useTable().edition);
  const title = elite ? name : sentry ? "Sentry" : "Guard";
  const note = elite ? `Elite, worth ${honor} honor` : alarm && !sentry && "Sounds the alarm";
  return html`
    <${Piece}
      class=${classes("guard", elite && "elite")}
      label=${`${title}: ${does}`}
      hasText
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
