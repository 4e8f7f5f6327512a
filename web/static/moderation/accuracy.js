// How well a suspected cheat plays, beside the AI's levels.

import { get } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useInterval, useLoad } from "../hooks.js";
import { classes, html } from "../html.js";
import { Loaded } from "../widgets/page.js";
import { counted, titled } from "../words.js";

const POLL_MS = 3000;

function Comparison({
  name,
  accuracy: { game, unit, levels, reviewed, waiting, decisions, mean_loss: loss },
}) {
  const rows = Object.entries(levels).map(([level, value]) => ({ who: `${titled(level)} AI`, value }));
  if (loss !== null) rows.push({ who: name, value: loss, suspect: true });
  const worst = Math.max(...rows.map(({ value }) => value)) || 1;
  return html`
    <table class="accuracy">
      <caption>
        <b>${GAMES[game]?.name ?? game}: ${unit} lost by a decision</b>
        <small>
          ${`Less is stronger. From ${counted(decisions, "decision")} in ${counted(reviewed, "match", "matches")}`}
          ${waiting ? `, with ${waiting} still being reviewed. ` : ". "}Strong play alone proves nothing.
          ${!Object.keys(levels).length && " There are no figures for this game's AI levels."}
        </small>
      </caption>
      <tbody>
        ${rows
          .toSorted((a, b) => a.value - b.value)
          .map(
            ({ who, value, suspect }) => html`
              <tr class=${classes(suspect && "suspect")}>
                <th scope="row">${who}</th>
                <td class="bar"><span style=${{ width: `${(100 * value) / worst}%` }} /></td>
                <td>${value.toLocaleString("en", { maximumSignificantDigits: 2 })}</td>
              </tr>
            `,
          )}
      </tbody>
    </table>
  `;
}

export function Accuracy({ reportId, name }) {
  const found = useLoad(
    (signal) => get(`/moderation/reports/${reportId}/accuracy`, {}, { signal }),
    [reportId],
  );
  useInterval(found.reload, found.value?.games.some((each) => each.waiting) ? POLL_MS : null);
  const show = ({ games }) =>
    games.length
      ? games.map((each) => html`<${Comparison} name=${name} accuracy=${each} />`)
      : html`<p class="muted">They have finished no match, so there is no play to compare.</p>`;
  return html`<${Loaded} from=${found}>${show}<//>`;
}
