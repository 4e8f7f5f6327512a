import { get } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { PersonButton } from "../people/person.js";
import { link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { LineChart } from "../widgets/chart.js";
import { Loaded, Page, Panel } from "../widgets/page.js";
import { counted, relative, titled } from "../words.js";
import { MatchList } from "./match-list.js";
import { Stats } from "./stats.js";

function Rating({ rating: { game, rating, deviation, matches, provisional, history } }) {
  const line = history.length > 0 && [
    history[0].rating - history[0].change,
    ...history.map((point) => point.rating),
  ];
  return html`
    <${Panel} title=${`${GAMES[game]?.name ?? game} rating`}>
      <p class="rating">
        <b>${rating}</b> ±${deviation} after ${counted(matches, "match", "matches")}
        ${provisional && html`<span class="tag">provisional</span>`}
      </p>
      ${line && html`<${LineChart} label=${`Rating from ${line[0]} to ${rating}`} lines=${[line]} />`}
    <//>
  `;
}

function Player({ player, accountId }) {
  const { id, username, kind, owner, created_at: since, ratings } = player;
  const owned = owner && html` of <a href=${link(`/players/${owner}`)}>${owner}</a>`;
  return html`
    <div class="panel-head">
      <div>
        <h1>${username}</h1>
        <p class="muted">
          ${titled(kind)}${owned}, joined ${relative(since)}
        </p>
      </div>
      ${
        id !== accountId &&
        html`
          <div class="buttons">
            <${LinkButton} kind="primary" href=${link("/new", { with: `@${username}` })}>Challenge<//>
            <${PersonButton} id=${id} name=${username}>Block or report<//>
          </div>
        `
      }
    </div>
    ${ratings.map((rating) => html`<${Rating} rating=${rating} />`)}
    <${Stats} playerId=${id} />
    <${Panel} title="Matches">
      <${MatchList} filter=${{ player: username }} playerId=${id} empty="No public match yet." />
    <//>
  `;
}

export function Profile({ id: name, accountId }) {
  const profile = useLoad((signal) => get(`/players/${name}`, {}, { signal }), [name]);
  return html`
    <${Page} title=${profile.value?.username ?? name} narrow>
      <${Loaded} from=${profile}>${(player) => html`<${Player} player=${player} accountId=${accountId} />`}<//>
    <//>
  `;
}
