import { importMatch } from "../client/matches.js";
import { gameOptions } from "../games/catalog.js";
import { html } from "../html.js";
import { go, replace } from "../router.js";
import { FileButton } from "../widgets/button.js";
import { Choice, Select } from "../widgets/form.js";
import { Page } from "../widgets/page.js";
import { MatchList } from "./match-list.js";

const LISTS = {
  mine: ["Mine", { mine: true, order: "deadline" }],
  open: ["Open", { joinable: true }],
  running: ["Running", { status: "running" }],
  finished: ["Finished", { status: "finished" }],
};

export function OpenExport() {
  const open = async (file) => go(`/matches/${(await importMatch(file)).id}`, { at: 0 });
  return html`<${FileButton} kind="quiet" accept=".json,application/json" onFile=${open}>Open an export<//>`;
}

export function Matches({ query, accountId }) {
  const offered = Object.keys(LISTS).filter((list) => accountId || list !== "mine");
  const show = offered.includes(query.show) ? query.show : accountId ? "mine" : "finished";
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
            options=${[["", "Both games"], ...gameOptions()]}
            value=${query.game ?? ""}
            onChange=${(game) => set({ game })}
          />
        </div>
        <${MatchList} filter=${{ ...LISTS[show][1], game: query.game }} empty="There are none." />
      </section>
    <//>
  `;
}
