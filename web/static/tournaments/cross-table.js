// Every result at a glance: a round robin by rival, and a Swiss by round.

import { classes, html } from "../html.js";
import { Panel } from "../widgets/page.js";
import { Results, ResultsLegend } from "./results.js";
import { Scrolling } from "./standings.js";
import { score } from "./terms.js";

/** Each pairing under each of its entrants and the column that it has in their row. */
function indexed(rounds, byRound) {
  const cells = new Map();
  for (const { round, pairings, byes } of rounds) {
    for (const pairing of pairings) {
      for (const [place, { id }] of pairing.entrants.entries())
        cells.set(`${id} ${byRound ? round : pairing.entrants[1 - place].id}`, pairing);
    }
    for (const { id } of byes) cells.set(`${id} ${round}`, "bye");
  }
  return cells;
}

export function CrossTable({ tournament, standings, rounds, invite, accountId }) {
  const byRound = tournament.format === "swiss";
  const cells = indexed(rounds, byRound);
  const places = new Map(standings.map(({ id }, index) => [id, index + 1]));
  const columns = byRound
    ? rounds.map(({ round }) => ({ key: round, text: `Round ${round}` }))
    : standings.map(({ id, name }) => ({ key: id, text: places.get(id), name }));

  function cell(id, key) {
    const pairing = cells.get(`${id} ${key}`);
    if (!pairing) return html`<td class=${classes(id === key && "self")} />`;
    if (pairing === "bye") return html`<td><small>bye</small></td>`;
    const rivals = pairing.entrants.filter((each) => each.id !== id).map((each) => places.get(each.id));
    return html`
      <td>
        <${Results} pairing=${pairing} of=${id} invite=${invite} />
        ${byRound && html`<small>v ${rivals.join(", ")}</small>`}
      </td>
    `;
  }

  const row = ({ id, name, points }) => html`
    <tr key=${id} class=${classes(id === accountId && "own")}>
      <th scope="row"><span><small>${places.get(id)}</small> ${name}</span></th>
      ${columns.map(({ key }) => cell(id, key))}
      <td><b>${score(points)}</b></td>
    </tr>
  `;
  return html`
    <${Panel} title="Cross-table">
      <${Scrolling} label="Every result">
        <table class="cross-table">
          <thead>
            <tr>
              <th scope="col">Name</th>
              ${columns.map(({ text, name }) => html`<th scope="col" title=${name}>${text}</th>`)}
              <th scope="col">Points</th>
            </tr>
          </thead>
          <tbody>${standings.map(row)}</tbody>
        </table>
      <//>
      <${ResultsLegend} />
    <//>
  `;
}
