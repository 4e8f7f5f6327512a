import { html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art } from "../../widgets/art.js";
import { fieldCard } from "./cards.js";

export function CardList({ ids }) {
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

export function CardGuide() {
  const { edition, state } = useTable();
  return html`
    <h3>${state.field ? "The cards in this field" : "Cards that may be in the field"}</h3>
    <${CardList} ids=${[...new Set(state.field ?? Object.keys(edition.field))]} />
  `;
}
