// The page for being matched by rating.

import { useDraft } from "../account/returning.js";
import { ensureAccount } from "../client/account.js";
import { isLive, refreshSearches, search, stopSearch } from "../client/queue.js";
import { gameOptions, GAMES } from "../games/catalog.js";
import { html, useEffect, useLayoutEffect, useState } from "../html.js";
import { go } from "../router.js";
import { Art } from "../widgets/art.js";
import { Button } from "../widgets/button.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Check, Choice, Form } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { relative } from "../words.js";
import { DAILY_LIMIT } from "./rating-changes.js";
import { inWords, useSearches } from "./searches.js";

const PACES = [
  ["live", "Live"],
  ["daily", "Over days"],
];
const PACE_NOTES = {
  live: "A minute for each move, and five more in the bank.",
  daily: "Three days for each move.",
};
const OPPONENTS = [
  ["humans", "People"],
  ["bots", "Bots"],
  ["any", "Either"],
];

function Searching({ entry, onAnother }) {
  const meanwhile = isLive(entry)
    ? "You may look around this site meanwhile. If you close it, the search goes on for up to a minute."
    : "You may leave: the match will appear in the lobby.";
  return html`
    <div class="searching" role="status">
      <${Art} name="seat-0" />
      <h2>Looking for players</h2>
      <p>${inWords(entry)}. ${meanwhile}</p>
      <div class="buttons">
        <${Button} onClick=${() => stopSearch(entry)}>Stop looking<//>
        ${!isLive(entry) && html`<${Button} onClick=${onAnother}>Look for another too<//>`}
      </div>
    </div>
  `;
}

function WishForm({ game, onEntered }) {
  const games = Object.keys(GAMES).filter((id) => GAMES[id].seats[1] > 1);
  const [wish, change] = useDraft({
    game: games.includes(game) ? game : games[0],
    players: 2,
    rated: false,
    pace: "live",
    opponents: "humans",
  });
  const field = (name) => ({ value: wish[name], onChange: (value) => change({ [name]: value }) });
  const { competitive, seats } = GAMES[wish.game];
  const counts = [...Array(seats[1] + 1).keys()].slice(Math.max(2, seats[0]));
  const players = counts.includes(wish.players) ? wish.players : counts[0];

  async function enter() {
    await ensureAccount();
    onEntered(await search({ ...wish, players, rated: wish.rated && competitive }));
  }

  return html`
    <${Form} submit="Find a match" onSubmit=${enter}>
      <${Choice} label="Game" options=${gameOptions(games)} ...${field("game")} />
      <${Choice} label="Players" options=${counts.map((n) => [n, n])} ...${field("players")} value=${players} />
      <div class="field">
        <${Choice} label="Pace" options=${PACES} ...${field("pace")} />
        <small>${PACE_NOTES[wish.pace]}</small>
      </div>
      <${Choice} label="Play with" options=${OPPONENTS} ...${field("opponents")} />
      ${
        competitive &&
        html`
          <${Check}
            label="Rated"
            note=${`Guests cannot play rated. ${DAILY_LIMIT}`}
            checked=${wish.rated}
            onChange=${field("rated").onChange}
          />
        `
      }
    <//>
  `;
}

function OtherSearch({ entry }) {
  const facts = isLive(entry) ? "Live" : `Over days · lapses ${relative(entry.expires_at)}`;
  return html`
    <li>
      <span><b>${inWords(entry)}</b><small>${facts}</small></span>
      <${ConfirmButton}
        title="Withdraw this search?"
        verb="Withdraw"
        warning=${html`<p>${inWords(entry)}. It loses its place in the queue.</p>`}
        onConfirm=${() => stopSearch(entry)}
      >
        Withdraw
      <//>
    </li>
  `;
}

export function Queue({ query }) {
  const { waiting, ended } = useSearches();
  // The search on show: a live one, or else the one just made here. Its match opens by itself.
  const [watchedId, watch] = useState(null);
  const shown = waiting.find(isLive) ?? waiting.find(({ id }) => id === watchedId);
  const matchId = ended.find(({ entry }) => entry.id === watchedId)?.matchId;
  useLayoutEffect(() => {
    if (matchId) go(`/matches/${matchId}`);
    else if (shown) watch(shown.id);
  }, [matchId, shown?.id]);
  useEffect(() => {
    refreshSearches().catch(() => {});
  }, []);

  const others = waiting.filter((entry) => entry !== shown);
  return html`
    <${Page} title="Find players" narrow>
      <section class="panel">
        <h1>Find players</h1>
        <p class="muted">
          You are seated with players near your rating. The longer you wait, the wider the search.
        </p>
        ${
          shown
            ? html`<${Searching} entry=${shown} onAnother=${() => watch(null)} />`
            : html`<${WishForm} game=${query.game} onEntered=${({ id }) => watch(id)} />`
        }
      </section>
      ${
        others.length > 0 &&
        html`
          <${Panel} title="Still looking">
            <ul class="rows">${others.map((entry) => html`<${OtherSearch} key=${entry.id} entry=${entry} />`)}</ul>
          <//>
        `
      }
    <//>
  `;
}
