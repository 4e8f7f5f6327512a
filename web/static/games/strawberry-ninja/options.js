// The fields that a new match of Strawberry Ninja adds to the form.

import { html } from "../../html.js";
import { Art } from "../../widgets/art.js";
import { Check, Select } from "../../widgets/form.js";
import { fieldCard } from "./cards.js";

const FIELD_SIZE = 10;

function CardCounts({ edition, field, onChange }) {
  const setCount = (id, count) =>
    onChange([...field.filter((other) => other !== id), ...Array(count).fill(id)]);
  return html`
    <div class="card-counts">
      ${Object.entries(edition.field).map(([id, { copies }]) => {
        const { name, art, text } = fieldCard(id, edition);
        const counts = Array.from({ length: Math.min(copies, FIELD_SIZE) + 1 }, (_, count) => [count, count]);
        const held = field.filter((other) => other === id).length;
        return html`
          <div>
            <${Art} name=${art} />
            <${Select}
              label=${name}
              options=${counts}
              value=${held}
              onChange=${(count) => setCount(id, count)}
            />
            <small>${text}</small>
          </div>
        `;
      })}
    </div>
    <p class="muted" role="status">${field.length} of ${FIELD_SIZE} cards chosen.</p>
  `;
}

export function Options({ edition, options, onChange }) {
  const setField = (field) => onChange({ ...options, field });
  return html`
    <${Check}
      label="Difficult"
      note="A hunt lasts 10 turns instead of 12."
      checked=${Boolean(options.difficult)}
      onChange=${(difficult) => onChange({ ...options, difficult })}
    />
    <${Check}
      label="Choose the field cards"
      note="Otherwise ten are drawn in secret."
      checked=${Boolean(options.field)}
      onChange=${(chosen) => setField(chosen ? [] : null)}
    />
    ${options.field && html`<${CardCounts} edition=${edition} field=${options.field} onChange=${setField} />`}
  `;
}
