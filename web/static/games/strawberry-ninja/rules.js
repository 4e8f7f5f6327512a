import { html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art } from "../../widgets/art.js";
import { fieldCard } from "./cards.js";

export function CardGuide({ ids }) {
  const { edition } = useTable();
  return html`
    <ul class="guide">
      ${ids
        .map((id) => fieldCard(id, edition))
        .map(
          ({ art, name, text }) => html`<li><${Art} name=${art} /><span><b>${name}</b> ${text}</span></li>`,
        )}
    </ul>
  `;
}

export function Rules() {
  const { edition, state } = useTable();
  return html`
    <div class="prose">
      <p>
        The Ninja hides among eleven face-down cards. Together, find it and bring Kitty onto it within
        ${` ${state.last_turn} `} turns. Two catches win the match, and two escapes lose it.
      </p>
      <h3>A turn</h3>
      <ol>
        <li><b>Slide</b> a card into the gap. If Kitty is on it, she rides along.</li>
        <li><b>Slide another.</b> If it is face down, it turns over and acts once.</li>
        <li>
          <b>Kitty walks</b> as her top movement card says, unless the edge stops her. Her four cards repeat in order.
        </li>
        <li>
          <b>Pounce</b> if you wish. On the Ninja it is a catch, and anywhere else an escape. On the last turn she must.
        </li>
      </ol>
      <h3>${state.field ? "The cards in this field" : "Cards that may be in the field"}</h3>
      <${CardGuide} ids=${[...new Set(state.field ?? Object.keys(edition.field))]} />
    </div>
  `;
}
