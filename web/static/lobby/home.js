import { createMatch } from "../client/matches.js";
import { server } from "../client/server.js";
import { byUrgency, waitsForMe } from "../client/waiting.js";
import { GAMES, levelOptions } from "../games/catalog.js";
import { useStore } from "../hooks.js";
import { html, useState } from "../html.js";
import { go, link } from "../router.js";
import { TournamentsPanel } from "../tournaments/list.js";
import { Button, LinkButton } from "../widgets/button.js";
import { Choice } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { counted } from "../words.js";
import { CalledOff } from "./called-off.js";
import { DemoPanel, reviewLink, useDemo } from "./demo.js";
import { MatchList, MatchRows } from "./match-list.js";
import { OpenExport } from "./matches.js";
import { ownMatches } from "./own-matches.js";

const VARIANTS = [
  [false, "Standard"],
  [true, "Difficult"],
];

const seatRange = ([fewest, most]) =>
  fewest === most ? counted(most, "player") : `${fewest}–${most} players`;

function GameCard({ id }) {
  const { name, pitch, cover, seats, competitive } = GAMES[id];
  const [level, setLevel] = useState("easy");
  const [difficult, setDifficult] = useState(false);
  const versus = competitive && seats[1] > 1;
  const withAi = versus || seats[0] > 1;
  const hasVariants = id === "strawberry-ninja";

  async function play() {
    const others = Array(Math.max(seats[0], versus ? 2 : 1) - 1).fill(`ai:${level}`);
    const settings = { seats: ["me", ...others], ...(hasVariants && { options: { difficult } }) };
    go(`/matches/${(await createMatch({ game: id, ...settings })).id}`);
  }

  return html`
    <section class="panel game-card" aria-label=${name}>
      <img class="cover" src=${cover} alt="" />
      <div class="panel-head">
        <h2>${name}</h2>
        <span class="muted">${seatRange(seats)} · ${competitive ? "competitive" : "co-operative"}</span>
      </div>
      <p>${pitch}</p>
      <div class="quick-play">
        <${Button} kind="primary" icon="play" onClick=${play}>
          ${versus ? "Play the AI" : withAi ? "Play with the AI" : "Play solo"}
        <//>
        ${
          withAi
            ? html`<${Choice} label="AI level" options=${levelOptions(id)} value=${level} onChange=${setLevel} />`
            : hasVariants &&
              html`
              <${Choice} label="Variant" options=${VARIANTS} value=${difficult} onChange=${setDifficult} />
            `
        }
      </div>
      <div class="other-ways">
        ${seats[1] > 1 && html`<a href=${link("/new", { game: id, with: "link" })}>Invite a friend</a>`}
        ${seats[1] > 1 && html`<a href=${link("/queue", { game: id })}>Find players</a>`}
        <a href=${link("/new", { game: id })}>Set up a match</a>
      </div>
    </section>
  `;
}

function Greeting({ waiting }) {
  const open = useStore(server).sign_up === "open";
  const games = Object.keys(GAMES).length > 2 ? "Board games" : "Two ninja board games";
  if (!waiting.length)
    return html`<p>${games}, to play with friends or the AI.${open && " No sign-up needed."}</p>`;
  const next = link(`/matches/${waiting[0].id}`);
  return html`<p><a href=${next}>${counted(waiting.length, "match is", "matches are")} waiting for you</a></p>`;
}

export function Home({ accountId }) {
  const mine = useStore(ownMatches).toSorted(byUrgency);
  const demo = useDemo();
  const all = (show) => html`<a href=${link("/matches", { show })}>See all</a>`;
  const host = html`
    <${LinkButton} kind="quiet" icon="plus" href=${link("/new", { with: "open" })}>Host one<//>
  `;
  return html`
    <${Page}>
      <div class="welcome">
        <h1>Take a seat</h1>
        <${Greeting} waiting=${mine.filter(waitsForMe)} />
        <p class="leads">
          ${demo && html`<a href=${reviewLink(demo)}>See a match reviewed</a>`}
          <a href=${link("/tournaments")}>Play in a tournament</a>
        </p>
      </div>
      <div class="pair">${Object.keys(GAMES).map((id) => html`<${GameCard} id=${id} />`)}</div>
      ${
        mine.length > 0 &&
        html`<${Panel} title="Your matches" action=${all("mine")}><${MatchRows} matches=${mine} /><//>`
      }
      ${accountId && html`<${CalledOff} key=${accountId} accountId=${accountId} ownIds=${mine.map(({ id }) => id).toSorted()} />`}
      <div class="pair">
        ${demo && html`<${DemoPanel} match=${demo} />`}
        <${TournamentsPanel} accountId=${accountId} />
      </div>
      <div class="pair">
        <${Panel} title="Open tables" action=${host}>
          <${MatchList} brief filter=${{ joinable: true }} empty="No table has a seat for you to take." />
        <//>
        <${Panel} title="Being played" action=${all("running")}>
          <${MatchList}
            brief
            filter=${{ status: "running" }}
            others
            live
            empty="Nobody else is playing in public."
          />
        <//>
      </div>
      <${Panel} title="Replays" action=${html`<div class="buttons"><${OpenExport} />${all("finished")}</div>`}>
        <${MatchList} brief filter=${{ status: "finished" }} empty="No public match has finished yet." />
      <//>
    <//>
  `;
}
