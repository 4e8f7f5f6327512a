import { classes, html } from "../html.js";
import { Panel } from "../widgets/page.js";
import { ReadmitButton, RemoveButton } from "./organizing.js";
import { EntrantName, pointsInWords, score } from "./terms.js";

const OUT = { left: "left", removed: "removed", absent: "absent", disqualified: "disqualified", eliminated: "out" };
const TIE_BREAKS = {
  head_to_head: "Head to head",
  buchholz: "Buchholz",
  sonneborn_berger: "Sonneborn–Berger",
  wins: "Wins",
};

const percent = (share) => Math.round(100 * share);

/** A table that may be wider than the screen, and then scrolls by itself, by keyboard too. */
export function Scrolling({ label, children }) {
  return html`<div class="scrolling" role="group" aria-label=${label} tabindex="0">${children}</div>`;
}

function Performance({ row: { performance, interval } }) {
  if (performance === null) return "–";
  return html`${percent(performance)}% <small>${percent(interval[0])}–${percent(interval[1])}</small>`;
}

export function Entrants({ tournament, standings, accountId }) {
  const row = (entrant) => html`
    <li key=${entrant.id}>
      <span class="entrant"><${EntrantName} entrant=${entrant} /></span>
      ${
        tournament.organizer_id === accountId &&
        !tournament.ended_at &&
        html`<${RemoveButton} tournament=${tournament} entrant=${entrant} />`
      }
    </li>
  `;
  return html`
    <${Panel} title="Entrants" action=${html`<span class="muted">${standings.length}</span>`}>
      ${standings.length ? html`<ul class="rows">${standings.map(row)}</ul>` : html`<p class="empty">Nobody yet.</p>`}
    <//>
  `;
}

function Correction(props) {
  const { status } = props.entrant;
  return html`
    ${["left", "removed", "absent"].includes(status) && html`<${ReadmitButton} key="back" ...${props} />`}
    ${["playing", "left", "absent"].includes(status) && html`<${RemoveButton} key="out" ...${props} />`}
  `;
}

export function Standings({ tournament, standings, accountId }) {
  const organizes = tournament.organizer_id === accountId && !tournament.ended_at;
  const tieBreaks = Object.keys(standings[0].tie_breaks).filter((name) => TIE_BREAKS[name]);
  const knockout = tournament.format === "knockout";
  const headings = [
    "Rank",
    "Name",
    ...(knockout ? ["Seed"] : []),
    "Points",
    "Played",
    "Performance",
    ...tieBreaks.map((n) => TIE_BREAKS[n]),
  ];
  const row = (each) => html`
    <tr key=${each.id} class=${classes(each.id === accountId && "own")}>
      <td>${each.rank}</td>
      <th scope="row" class="entrant">
        <${EntrantName} entrant=${each} />${OUT[each.status] && html`<span class="tag">${OUT[each.status]}</span>`}
      </th>
      ${knockout && html`<td>${each.seed}</td>`}
      <td><b>${score(each.points)}</b></td>
      <td>${each.played}</td>
      <td><${Performance} row=${each} /></td>
      ${tieBreaks.map((name) => html`<td>${score(each.tie_breaks[name])}</td>`)}
      ${organizes && html`<td><${Correction} tournament=${tournament} entrant=${each} /></td>`}
    </tr>
  `;
  return html`
    <${Panel} title="Standings">
      <${Scrolling} label="The table">
        <table class="ranking standings">
          <thead>
            <tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}${organizes && html`<td />`}</tr>
          </thead>
          <tbody>${standings.map(row)}</tbody>
        </table>
      <//>
      <p class="muted legend">
        ${"Performance is the share of points won in real play. Beside it is the range in which the true share "}
        ${"very likely lies: where two ranges overlap widely, the order may be luck."}
        ${tieBreaks.length > 0 && " The columns after it part those on equal points, from left to right."}
        ${tournament.format !== "round_robin" && ` A bye counts as ${pointsInWords(tournament.matches_per_pairing)}.`}
        ${knockout && " A knockout is ranked by how far each got, whatever their points."}
      </p>
    <//>
  `;
}
