// Pairings as cards: one round at a time, or all of a knockout as its bracket.

import { get } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { classes, html, useState } from "../html.js";
import { Select } from "../widgets/form.js";
import { Panel } from "../widgets/page.js";
import { listed } from "../words.js";
import { isVast } from "./live.js";
import { Results, ResultsLegend } from "./results.js";
import { Scrolling } from "./standings.js";

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

const WON_BY = {
  play_off: "Won in a play-off",
  seed: "Level after two play-offs: the better seed wins",
  withdrawal: "The rival is out",
};

function PairingCard({ pairing, invite }) {
  const side = ({ id, name }) => html`
    <div class=${classes(id === pairing.winner && "winner")}>
      <span class="name">${name}</span><${Results} pairing=${pairing} of=${id} invite=${invite} />
    </div>
  `;
  const playOff = pairing.matches.some((match) => match.play_off) && "Level, so there is a play-off";
  const note = pairing.winner ? WON_BY[pairing.won_by] : playOff;
  return html`<li class="pairing">${pairing.entrants.map(side)}${note && html`<div><small>${note}</small></div>`}</li>`;
}

export function Rounds({ tournament, rounds, invite }) {
  const [chosen, setChosen] = useState(null);
  const number = chosen ?? tournament.round;
  const vast = isVast(tournament);
  const fetched = useLoad(
    (signal) => vast && get(`/tournaments/${tournament.id}/rounds`, { round: number, invite }, { signal }),
    [vast, number, tournament.version],
  );
  const shown = (vast ? fetched.value?.results : rounds)?.find(({ round }) => round === number);
  const drawn = tournament.format === "swiss" ? tournament.round : tournament.rounds;
  const options = upTo(drawn).map((each) => [each, `Round ${each}`]);
  const card = (pairing) => html`<${PairingCard} pairing=${pairing} invite=${invite} />`;
  return html`
    <${Panel}
      title="Pairings"
      action=${html`<${Select} label="Round" options=${options} value=${number} onChange=${setChosen} />`}
    >
      ${shown ? html`<ul class="pairings">${shown.pairings.map(card)}</ul>` : html`<p class="empty">Not drawn yet.</p>`}
      ${shown?.byes.length > 0 && html`<p>Sitting out: ${listed(shown.byes.map(({ name }) => name))}.</p>`}
    <//>
  `;
}

export function Bracket({ tournament, rounds, invite }) {
  function column(number) {
    const toGo = tournament.rounds - number;
    const { pairings = [], byes = [], bye_tables = [] } = rounds[number - 1] ?? {};
    const gap = rounds[number - 1] ? "Nobody is left" : "To be decided";
    const card = (table) => {
      const pairing = pairings.find((each) => each.table === table);
      if (pairing) return html`<${PairingCard} pairing=${pairing} invite=${invite} />`;
      const bye = byes[bye_tables.indexOf(table)];
      return html`
        <li class="pairing idle">
          <div><span class="name">${bye?.name ?? gap}</span>${bye && html`<small>bye</small>`}</div>
        </li>
      `;
    };
    return html`
      <div>
        <h3>${["Final", "Semi-finals", "Quarter-finals"][toGo] ?? `Round ${number}`}</h3>
        <ol>${upTo(2 ** toGo).map(card)}</ol>
      </div>
    `;
  }

  return html`
    <${Panel} title="Bracket">
      <${Scrolling} label="Every round"><div class="bracket">${upTo(tournament.rounds).map(column)}</div><//>
      <${ResultsLegend} />
    <//>
  `;
}
