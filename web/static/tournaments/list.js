import { get } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useInterval, useLoad } from "../hooks.js";
import { html } from "../html.js";
import { Paged } from "../lobby/match-list.js";
import { link, replace } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { Choice } from "../widgets/form.js";
import { Loaded, Page, Panel } from "../widgets/page.js";
import { counted } from "../words.js";
import { FORMATS, progress, whoPlays } from "./terms.js";

const BRIEF_ROWS = 4;
const REFRESH_MS = 30_000;
const SHOWN = {
  all: ["All", {}, "There is no public tournament yet."],
  open: ["Open", { status: "open" }, "No public tournament is open for entries."],
  running: ["Running", { status: "running" }, "No public tournament is being played."],
  mine: ["Yours", { mine: true }, "You have no part in a tournament yet."],
};

function Rows({ tournaments, empty }) {
  const known = tournaments.filter((tournament) => GAMES[tournament.game]);
  if (!known.length) return html`<p class="empty">${empty}</p>`;
  const row = (each) => html`
    <li key=${each.id}>
      <a href=${link(`/tournaments/${each.id}`)}>
        <img src=${GAMES[each.game].cover} alt="" />
        <span class="who">
          <b>${each.name}</b>
          <small>
            ${[whoPlays(each), FORMATS[each.format], counted(each.entrant_count, "entrant")].join(" · ")}
          </small>
        </span>
        <span class="standing">${progress(each)}</span>
      </a>
    </li>
  `;
  return html`<ul class="matches">${known.map(row)}</ul>`;
}

function Organize({ kind }) {
  return html`<${LinkButton} kind=${kind} icon="plus" href=${link("/tournaments/new")}>Organize one<//>`;
}

/** For the front page: those that can be entered, and then those being played. */
export function TournamentsPanel({ accountId }) {
  const current = useLoad(
    async (signal) => {
      const list = (status) => get("/tournaments", { status, limit: BRIEF_ROWS }, { signal });
      return (await Promise.all([list("open"), list("running")])).flatMap((page) => page.results);
    },
    [accountId],
  );
  useInterval(() => document.hidden || !navigator.onLine || current.reload(), REFRESH_MS);
  const action = html`
    <div class="buttons"><${Organize} kind="quiet" /><a href=${link("/tournaments")}>See all</a></div>
  `;
  return html`
    <${Panel} title="Tournaments" action=${action}>
      <${Loaded} from=${current}>
        ${(found) => html`<${Rows} tournaments=${found} empty="No public tournament is open or being played." />`}
      <//>
    <//>
  `;
}

function List({ show, accountId }) {
  const [, filter, empty] = SHOWN[show];
  const page = useLoad((signal) => get("/tournaments", filter, { signal }), [show, accountId]);
  const rows = (found) => html`<${Rows} tournaments=${found} empty=${empty} />`;
  return html`<${Loaded} from=${page}>${(first) => html`<${Paged} first=${first}>${rows}<//>`}<//>`;
}

export function Tournaments({ query, accountId }) {
  const choices = Object.keys(SHOWN).filter((name) => accountId || name !== "mine");
  const show = choices.includes(query.show) ? query.show : "all";
  return html`
    <${Page} title="Tournaments" narrow>
      <div class="panel-head"><h1>Tournaments</h1><${Organize} kind="primary" /></div>
      <${Choice}
        label="Show"
        options=${choices.map((name) => [name, SHOWN[name][0]])}
        value=${show}
        onChange=${(next) => replace("/tournaments", { show: next })}
      />
      <section class="panel">
        <${List} key=${show} show=${show} accountId=${accountId} />
      </section>
    <//>
  `;
}
