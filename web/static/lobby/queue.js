// Waiting to be matched by rating.

import { ensureAccount } from "../client/account.js";
import { getAll, post, remove } from "../client/http.js";
import { listen } from "../client/stream.js";
import { gameOptions, GAMES } from "../games/catalog.js";
import { useInterval, useLoad } from "../hooks.js";
import { html, useEffect, useState } from "../html.js";
import { go } from "../router.js";
import { Art } from "../widgets/art.js";
import { Button } from "../widgets/button.js";
import { Check, Choice, Form } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { showProblem } from "../widgets/toast.js";
import { relative } from "../words.js";

/** A live entry lapses after a minute unless it is posted again. */
const RENEW_MS = 20_000;

const PACES = [
  ["live", "Live"],
  ["daily", "Over days"],
];
const OPPONENTS = [
  ["humans", "People"],
  ["bots", "Bots"],
  ["any", "Either"],
];

const wishOf = ({ game, players, rated, pace, opponents }) => ({ game, players, rated, pace, opponents });
const inWords = ({ game, players, rated }) =>
  `${GAMES[game]?.name ?? game} for ${players}, ${rated ? "rated" : "unrated"}`;

/** Renewing may have replaced the entry, and being matched removes it, so it is looked up first. */
async function withdraw(entry) {
  const same = (other) => JSON.stringify(wishOf(other)) === JSON.stringify(wishOf(entry));
  for (const { id } of (await getAll("/queue")).filter(same)) await remove(`/queue/${id}`);
}

function Waiting({ entry, onCancel }) {
  const live = entry.pace === "live";
  useInterval(() => post("/queue", wishOf(entry)).catch(showProblem), live ? RENEW_MS : null);
  useEffect(() => {
    const since = Date.parse(entry.created_at);
    const isIt = (match) =>
      match.origin === "queue" && match.game === entry.game && Date.parse(match.created_at) >= since;
    const stop = listen("/me/stream", {
      on: { match: (match) => isIt(match) && go(`/matches/${match.id}`) },
    });
    return () => {
      stop();
      // Nobody should be seated at a live match that they are not looking at. If this fails, the entry lapses.
      if (live) withdraw(entry).catch(() => {});
    };
  }, [entry]);

  return html`
    <div class="searching" role="status">
      <${Art} name="seat-0" />
      <h2>Looking for players</h2>
      <p>
        ${inWords(entry)}. ${live ? "Keep this page open." : "You may leave: the match will appear in the lobby."}
      </p>
      <${Button} onClick=${() => withdraw(entry).then(onCancel)}>Stop looking<//>
    </div>
  `;
}

function WishForm({ game, onEntered }) {
  const [wish, setWish] = useState({ game, players: 2, rated: false, pace: "live", opponents: "humans" });
  const field = (name) => ({ value: wish[name], onChange: (value) => setWish({ ...wish, [name]: value }) });
  const { competitive, seats } = GAMES[wish.game];
  const counts = [...Array(seats[1] + 1).keys()].slice(Math.max(2, seats[0]));
  const players = counts.includes(wish.players) ? wish.players : counts[0];
  const games = Object.keys(GAMES).filter((id) => GAMES[id].seats[1] > 1);

  async function enter() {
    await ensureAccount();
    onEntered(await post("/queue", { ...wish, players, rated: wish.rated && competitive }));
  }

  return html`
    <${Form} submit="Find a match" onSubmit=${enter}>
      <${Choice} label="Game" options=${gameOptions(games)} ...${field("game")} />
      <${Choice} label="Players" options=${counts.map((n) => [n, n])} ...${field("players")} value=${players} />
      <${Choice} label="Pace" options=${PACES} ...${field("pace")} />
      <${Choice} label="Play with" options=${OPPONENTS} ...${field("opponents")} />
      ${
        competitive &&
        html`
          <${Check}
            label="Rated"
            note="Guests cannot play rated."
            checked=${wish.rated}
            onChange=${field("rated").onChange}
          />
        `
      }
    <//>
  `;
}

function StandingEntries() {
  const { value = [], reload } = useLoad((signal) => getAll("/queue", {}, { signal }), []);
  const daily = value.filter((entry) => entry.pace === "daily");
  return (
    daily.length > 0 &&
    html`
      <${Panel} title="Still looking">
        <ul class="rows">
          ${daily.map(
            (entry) => html`
              <li key=${entry.id}>
                <span><b>${inWords(entry)}</b><small>Lapses ${relative(entry.expires_at)}</small></span>
                <${Button} onClick=${() => withdraw(entry).then(reload)}>Withdraw<//>
              </li>
            `,
          )}
        </ul>
      <//>
    `
  );
}

export function Queue({ query, accountId }) {
  const [entry, setEntry] = useState(null);
  return html`
    <${Page} title="Find players" narrow>
      <section class="panel">
        <h1>Find players</h1>
        <p class="muted">
          You are seated with players near your rating. The longer you wait, the wider the search.
        </p>
        ${
          entry
            ? html`<${Waiting} entry=${entry} onCancel=${() => setEntry(null)} />`
            : html`
              <${WishForm}
                game=${Object.hasOwn(GAMES, query.game) ? query.game : "ninjato"}
                onEntered=${setEntry}
              />
            `
        }
      </section>
      ${accountId && !entry && html`<${StandingEntries} />`}
    <//>
  `;
}
