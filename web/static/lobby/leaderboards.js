import { get } from "../client/http.js";
import { competitiveGames, GAMES } from "../games/catalog.js";
import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { link, replace } from "../router.js";
import { Choice } from "../widgets/form.js";
import { Loaded, Page, Panel } from "../widgets/page.js";
import { Paged } from "./match-list.js";

const KINDS = [
  ["", "Everyone"],
  ["player", "People"],
  ["bot", "Bots"],
  ["ai", "AI levels"],
];

const NOBODY = { player: "No person", bot: "No bot", ai: "No AI level" };

function Ranking({ rows, kind }) {
  if (!rows.length)
    return html`<p class="empty">${NOBODY[kind] ?? "Nobody"} has a rating in this game yet.</p>`;
  return html`
    <table class="ranking">
      <thead>
        <tr>
          <th scope="col">
            Rank</th><th scope="col">Name</th><th scope="col">Rating</th><th scope="col">Matches
          </th>
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) => html`
            <tr>
              <td>${row.rank}</td>
              <th scope="row">
                ${row.account_id ? html`<a href=${link(`/players/${row.name}`)}>${row.name}</a>` : row.name}
                ${row.kind === "bot" && html`<span class="tag">bot</span>`}
                ${row.provisional && html`<span class="tag">provisional</span>`}
              </th>
              <td><b>${row.rating}</b> <small>${row.deviation ? `±${row.deviation}` : "fixed"}</small></td>
              <td>${row.matches}</td>
            </tr>
          `,
        )}
      </tbody>
    </table>
  `;
}

function Leaderboard({ game, kind }) {
  const page = useLoad((signal) => get(`/leaderboards/${game}`, { kind }, { signal }), [game, kind]);
  const ranking = (first) =>
    html`<${Paged} first=${first}>${(rows) => html`<${Ranking} rows=${rows} kind=${kind} />`}<//>`;
  return html`<${Panel} title=${GAMES[game].name}><${Loaded} from=${page}>${ranking}<//><//>`;
}

export function Leaderboards({ query }) {
  const kind = new Map(KINDS).has(query.kind) ? query.kind : "";
  return html`
    <${Page} title="Leaderboards" narrow>
      <h1>Leaderboards</h1>
      <${Choice}
        label="Show"
        options=${KINDS}
        value=${kind}
        onChange=${(next) => replace("/leaderboards", { kind: next })}
      />
      ${competitiveGames().map((game) => html`<${Leaderboard} key=${`${game} ${kind}`} game=${game} kind=${kind} />`)}
    <//>
  `;
}
