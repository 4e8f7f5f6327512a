// A player's loss a decision, among those of the AI levels.

import { classes, html } from "../html.js";
import { titled } from "../words.js";

export function Yardstick({ name, loss, levels, unit }) {
  const rivals = Object.entries(levels).map(([level, value]) => ({
    label: level === "random" ? "Random moves" : `${titled(level)} AI`,
    value,
  }));
  const rows = [{ label: name, value: loss, own: true }, ...rivals].sort((a, b) => a.value - b.value);
  const full = rows.at(-1).value || 1;
  return html`
    <dl class="spans yardstick">
      ${rows.map(
        ({ label, value, own }) => html`
          <div class=${classes(own && "own")} style=${{ "--from": "0%", "--to": `${(100 * value) / full}%` }}>
            <dt>${label}</dt>
            <dd>${unit.figure(value, 2)}</dd>
          </div>
        `,
      )}
    </dl>
    <p class="muted">The mean loss a decision, in ${unit.name}. Less is better.</p>
  `;
}
