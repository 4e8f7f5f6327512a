// A player's statistics, a game at a time, against everyone or one opponent.

import { get, session } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useLoad } from "../hooks.js";
import { html, useState } from "../html.js";
import { unitOf } from "../review/units.js";
import { Yardstick } from "../review/yardstick.js";
import { Button } from "../widgets/button.js";
import { LineChart } from "../widgets/chart.js";
import { Choice } from "../widgets/form.js";
import { Loaded, Panel } from "../widgets/page.js";
import { counted } from "../words.js";

const percent = (share) => `${Math.round(share * 100)}%`;
const figure = (number) => number?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? "–";

function Totals({ stats }) {
  const figures = [
    ["Matches", figure(stats.matches)],
    ["Won", stats.matches ? percent(stats.wins / stats.matches) : "–"],
    ["Mean score", figure(stats.mean_score)],
    ["Best score", figure(stats.best_score)],
  ];
  return html`
    <dl class="totals">${figures.map(([term, value]) => html`<div><dt>${term}</dt><dd>${value}</dd></div>`)}</dl>
  `;
}

function Breakdown({ breakdown: { title, rates, parts } }) {
  const full = rates ? 1 : Math.max(...parts.map((part) => part.mean)) || 1;
  return html`
    <h3>${title}${!rates && html` <small>on average</small>`}</h3>
    <dl class="bars">
      ${parts.map(
        ({ name, mean, matches }) => html`
          <div key=${name} style=${{ "--filled": percent(Math.max(0, mean / full)) }}>
            <dt>${name}</dt>
            <dd>${rates ? `${percent(mean)} of ${counted(matches, "match", "matches")}` : figure(mean)}</dd>
          </div>
        `,
      )}
    </dl>
  `;
}

function Trend({ trend }) {
  const unit = unitOf(trend.unit);
  const losses = trend.matches.map(({ mean_loss: loss }) => unit.scaled(loss, 2));
  const label = `Loss a decision, oldest match first: ${losses.join(", ")}`;
  return html`
    <h3>Accuracy <small>in ${counted(losses.length, "reviewed match", "reviewed matches")}</small></h3>
    ${losses.length > 1 && html`<${LineChart} label=${label} lines=${[losses]} grain=${0.5} />`}
    <${Yardstick} name="This player" loss=${trend.mean_loss} levels=${trend.levels} unit=${unit} />
    ${unit.note && html`<p class="muted">${unit.note}</p>`}
  `;
}

/** The first cell of each row is its heading. */
function Figures({ title, columns, rows }) {
  return html`
    <h3>${title}</h3>
    <table class="figures" aria-label=${title}>
      <thead>
        <tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr>
      </thead>
      <tbody>
        ${rows.map(
          ([heading, ...cells]) =>
            html`<tr><th scope="row">${heading}</th>${cells.map((cell) => html`<td>${figure(cell)}</td>`)}</tr>`,
        )}
      </tbody>
    </table>
  `;
}

function GameStats({ stats, onOpponent }) {
  const { recent_scores: scores, breakdown, head_to_head: met } = stats;
  const sizes = Object.entries(stats.by_seat_count).map(([seats, totals]) => [
    seats,
    totals.matches,
    totals.wins,
    totals.mean_score,
    totals.best_score,
  ]);
  // In a game that is won together, nobody finishes ahead.
  const ranked = met.some((other) => other.ahead || other.behind);
  const others = met.map((other) => [
    other.name.match(/^(Deleted|Suspended) player$/)
      ? other.name
      : html`<button type="button" onClick=${() => onOpponent(other)}>${other.name}</button>`,
    other.matches,
    ...(ranked ? [other.ahead, other.behind] : [other.wins]),
  ]);
  // A line says little of scores that lie within a few points of each other.
  const varied = Math.max(...scores) - Math.min(...scores) > 3;
  return html`
    <${Totals} stats=${stats} />
    ${
      varied &&
      html`
        <h3>The last ${scores.length} scores</h3>
        <${LineChart} label=${`Scores, oldest first: ${scores.join(", ")}`} lines=${[scores]} />
      `
    }
    ${stats.trend && html`<${Trend} trend=${stats.trend} />`}
    ${breakdown && html`<${Breakdown} breakdown=${breakdown} />`}
    ${
      sizes.length > 1 &&
      html`<${Figures} title="By number of players" columns=${["Players", "Matches", "Won", "Mean", "Best"]} rows=${sizes} />`
    }
    ${
      others.length > 0 &&
      html`<${Figures} title="Head to head" columns=${["With", "Matches", ...(ranked ? ["Ahead", "Behind"] : ["Won"])]} rows=${others} />`
    }
  `;
}

function Games({ playerId, games }) {
  const [{ game, other }, setShown] = useState({ game: games[0] });
  const stats = useLoad(
    (signal) => get(`/players/${playerId}/stats`, { game, opponent: other?.opponent }, { signal }),
    [playerId, game, other],
  );
  const options = games.map((id) => [id, GAMES[id]?.name ?? id]);
  return html`
    <div class="stats">
      ${
        games.length > 1
          ? html`<${Choice} label="Game" options=${options} value=${game} onChange=${(id) => setShown({ game: id })} />`
          : html`<p class="muted">${options[0][1]}</p>`
      }
      ${
        other &&
        html`
          <div class="panel-head">
            <p role="status">Only matches with <b>${other.name}</b></p>
            <${Button} onClick=${() => setShown({ game })}>Show all<//>
          </div>
        `
      }
      <${Loaded} from=${stats}>
        ${(value) => html`<${GameStats} stats=${value} onOpponent=${(picked) => setShown({ game, other: picked })} />`}
      <//>
    </div>
  `;
}

/** Nothing is shown for a player with no finished match that the reader could list. */
export function Stats({ playerId }) {
  const reader = session.get()?.token;
  const overall = useLoad(
    async (signal) => ({ ...(await get(`/players/${playerId}/stats`, {}, { signal })), playerId }),
    [playerId, reader],
  );
  if (overall.value?.matches === 0) return null;
  return html`
    <${Panel} title="Statistics">
      <${Loaded} from=${overall}>
        ${(value) => html`<${Games} key=${`${value.playerId} ${Object.keys(value.by_game)}`} playerId=${value.playerId} games=${Object.keys(value.by_game)} />`}
      <//>
    <//>
  `;
}
