import { logInLink, signUpLink } from "../account/returning.js";
import { create, session } from "../client/http.js";
import { competitiveGames, gameOptions, GAMES, levelOptions } from "../games/catalog.js";
import { useStore } from "../hooks.js";
import { html, useState } from "../html.js";
import { DAILY_LIMIT } from "../lobby/rating-changes.js";
import { go } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { Check, Choice, Field, Form, Select } from "../widgets/form.js";
import { Page } from "../widgets/page.js";
import { duration } from "../words.js";
import { ENTRANTS, FORMATS } from "./terms.js";

const EXPLAINED = {
  round_robin: "Everyone meets everyone. Best for up to about a dozen.",
  swiss: "Each round pairs those with like scores, and nobody is put out. Best for a large field.",
  knockout: "The winner of each pairing goes on, until one is left.",
};
const VISIBILITIES = [
  ["public", "Everyone"],
  ["unlisted", "Anyone with the link"],
  ["private", "Only those you invite"],
];
const MOVE_TIMES = [5, 15, 30, 60, 120, 300, 3600, 86400, 259200].map((each) => [each, duration(each)]);
const numbers = (values) => values.map((value) => [value, value]);
const DEFAULTS = {
  format: "round_robin",
  seats: 2,
  rounds: null,
  matches_per_pairing: 1,
  entrants: "humans",
  ai: [],
  move_seconds: 60,
  at_once: 4,
  visibility: "public",
  rated: false,
};

function SwissFields({ game, field }) {
  const [fewest, most] = GAMES[game].seats;
  const seats = numbers([2, 3, 4].filter((count) => fewest <= count && count <= most));
  const rounds = [[null, "To suit the field"], ...numbers([2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20])];
  return html`
    <${Select} label="Players at a table" options=${seats} ...${field("seats")} />
    <${Select} label="Rounds" options=${rounds} ...${field("rounds")} />
  `;
}

function AiChoice({ game, value, onChange }) {
  const names = new Map(levelOptions(game));
  const levels = [...names.keys()];
  const check = (level) => html`
    <${Check}
      label=${`${names.get(level)} AI`}
      checked=${value.includes(level)}
      onChange=${(wanted) => onChange(levels.filter((each) => (each === level ? wanted : value.includes(each))))}
    />
  `;
  return html`<fieldset class="ai-entrants"><legend>Also enter</legend>${levels.map(check)}</fieldset>`;
}

function Setup() {
  const games = competitiveGames();
  const [chosen, setChosen] = useState({ ...DEFAULTS, game: games[0] });
  const field = (name) => ({
    value: chosen[name],
    onChange: (value) => setChosen((before) => ({ ...before, [name]: value })),
  });

  async function organize({ name, start }) {
    const { move_seconds, ...settings } = chosen;
    const tournament = await create("/tournaments", {
      ...settings,
      ...(chosen.format !== "swiss" && { seats: 2, rounds: null }),
      ...(chosen.rated && { visibility: "public" }),
      ai: chosen.ai.filter((level) => new Map(levelOptions(chosen.game)).has(level)),
      name,
      clock: { move_seconds },
      starts_at: start ? new Date(start).toISOString() : null,
    });
    go(`/tournaments/${tournament.id}`);
  }

  return html`
    <${Form} submit="Create the tournament" onSubmit=${organize}>
      <${Field} label="Name" name="name" required maxlength="100" autocomplete="off" />
      ${
        games.length > 1 && html`<${Choice} label="Game" options=${gameOptions(games)} ...${field("game")} />`
      }
      <div class="field">
        <${Choice} label="Format" options=${Object.entries(FORMATS)} ...${field("format")} />
        <small>${EXPLAINED[chosen.format]}</small>
      </div>
      <${Select} label="Who may enter" options=${Object.entries(ENTRANTS)} ...${field("entrants")} />
      <${AiChoice} game=${chosen.game} ...${field("ai")} />
      <div class="fields">
        ${chosen.format === "swiss" && html`<${SwissFields} game=${chosen.game} field=${field} />`}
        <${Select}
          label="Matches a pairing"
          options=${numbers([1, 2, 3, 4, 6, 10, 20])}
          ...${field("matches_per_pairing")}
        />
        <${Select} label="Time for each move" options=${MOVE_TIMES} ...${field("move_seconds")} />
        ${
          chosen.entrants !== "humans" &&
          html`
            <${Select} label="A bot's matches at once" options=${numbers([1, 2, 4, 8, 16])} ...${field("at_once")} />
          `
        }
      </div>
      <${Field} label="Start" name="start" type="datetime-local" note="Leave it empty to start it yourself." />
      <${Check}
        label="Rated"
        note=${`Public, and closed to guests. ${DAILY_LIMIT}`}
        checked=${chosen.rated}
        onChange=${field("rated").onChange}
      />
      ${
        !chosen.rated &&
        html`<${Select} label="Who may see and enter it" options=${VISIBILITIES} ...${field("visibility")} />`
      }
    <//>
  `;
}

export function NewTournament() {
  const kind = useStore(session)?.account.kind;
  const signUp = html`
    <p>An organizer needs an account with a name.</p>
    <div class="buttons">
      <${LinkButton} kind="primary" href=${signUpLink()}>Sign up<//>
      <${LinkButton} href=${logInLink()}>Log in<//>
    </div>
  `;
  return html`
    <${Page} title="New tournament" narrow>
      <section class="panel">
        <h1>New tournament</h1>
        ${kind && kind !== "guest" ? html`<${Setup} />` : signUp}
      </section>
    <//>
  `;
}
