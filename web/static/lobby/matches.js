import { importMatch } from "../client/matches.js";
import { gameOptions, GAMES } from "../games/catalog.js";
import { html } from "../html.js";
import { go, replace } from "../router.js";
import { FileButton } from "../widgets/button.js";
import { Choice, Select } from "../widgets/form.js";
import { Page } from "../widgets/page.js";
import { MatchList } from "./match-list.js";

const LISTS = {
  mine: ["Mine", { mine: true }, (match) => `You have no ${match} yet.`],
  open: ["Open", { joinable: true }, (match) => `No ${match} has a seat for you to take.`],
  running: ["Running", { status: "running" }, (match) => `No public ${match} is being played.`],
  finished: ["Finished", { status: "finished" }, (match) => `No public ${match} has finished yet.`],
};

export function OpenExport() {
  const open = async (file) => go(`/matches/${(await importMatch(file)).id}`, { at: 0 });
  return html`<${FileButton} kind="quiet" accept=".json,application/json" onFile=${open}>Open an export<//>`;
}

export function Matches({ query, accountId }) {
  const offered = Object.keys(LISTS).filter((list) => accountId || list !== "mine");
  const show = offered.includes(query.show) ? query.show : accountId ? "mine" : "finished";
  const game = Object.hasOwn(GAMES, query.game) ? query.game : "";
  const [, filter, empty] = LISTS[show];
  const set = (changes) => replace("/matches", { ...query, ...changes });
  return html`
    <${Page} title="Matches">
      <section class="panel">
        <div class="panel-head"><h1>Matches</h1><${OpenExport} /></div>
        <div class="filters">
          <${Choice}
            label="Show"
            options=${offered.map((list) => [list, LISTS[list][0]])}
            value=${show}
            onChange=${(list) => set({ show: list })}
          />
          <${Select}
            label="Game"
            options=${[["", "All games"], ...gameOptions()]}
            value=${game}
            onChange=${(id) => set({ game: id })}
          />
        </div>
        <${MatchList}
          key=${`${show} ${game}`}
          filter=${{ ...filter, game }}
          empty=${empty(game ? `match of ${GAMES[game].name}` : "match")}
        />
      </section>
    <//>
  `;
}
