// A tournament's settings, for creating one and for editing it.

import { competitiveGames, gameOptions, GAMES, levelOptions } from "../games/catalog.js";
import { html, useState } from "../html.js";
import { DAILY_LIMIT } from "../lobby/rating-changes.js";
import { isLiveClock } from "../match/terms.js";
import { Check, Choice, Field, Form, Select } from "../widgets/form.js";
import { duration } from "../words.js";
import { ENTRANTS, FORMATS, roundStartTerms } from "./terms.js";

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
const MOVE_TIMES = [5, 15, 30, 60, 120, 300, 3600, 86400, 259200];
const PAUSES = [null, 30, 60, 120, 300, 600, 3600, 86400, "manual"];
const LIVE_PAUSE = 60;

/** A value that was set through the API is offered too. */
const offered = (values, chosen, text = String) =>
  [...new Set([...values, chosen])].map((value) => [value, text(value)]);
const roundStart = (pause) => (typeof pause === "number" ? { after_seconds: pause } : pause);
const localTime = (time) =>
  new Date(Date.parse(time) - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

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
  const seats = [2, 3, 4].filter((count) => fewest <= count && count <= most).map((count) => [count, count]);
  const counts = [null, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20];
  const rounds = offered(counts, field("rounds").value, (count) => count ?? "To suit the field");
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

function choicesOf(tournament) {
  const { game, clock, round_start } = tournament;
  const same = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, tournament[name]]));
  return { ...same, game, move_seconds: clock.move_seconds, pause: round_start?.after_seconds ?? round_start };
}

/** With a `tournament`, it offers what can still be changed of that. */
export function SettingsForm({ tournament, submit, onSubmit }) {
  const games = competitiveGames();
  const [chosen, setChosen] = useState(tournament ? choicesOf(tournament) : { ...DEFAULTS, game: games[0] });
  const field = (name) => ({
    value: chosen[name],
    onChange: (value) => setChosen((before) => ({ ...before, [name]: value })),
  });
  const { pause = isLiveClock(chosen) && chosen.entrants !== "bots" ? LIVE_PAUSE : null } = chosen;
  const hasRounds = chosen.format !== "round_robin";
  const round_start = hasRounds ? roundStart(pause) : null;
  const startShown = tournament?.starts_at ? localTime(tournament.starts_at) : "";

  function submitAll({ name, start }) {
    const { move_seconds, pause: _, ...settings } = chosen;
    return onSubmit({
      ...settings,
      ...(chosen.format !== "swiss" && { seats: 2, rounds: null }),
      ...(chosen.rated && { visibility: "public" }),
      ...(start !== startShown && { starts_at: start ? new Date(start).toISOString() : null }),
      ai: chosen.ai.filter((level) => new Map(levelOptions(chosen.game)).has(level)),
      name,
      clock: { ...tournament?.clock, move_seconds },
      round_start,
    });
  }

  const nameField = html`
    <${Field} label="Name" name="name" defaultValue=${tournament?.name} required maxlength="100" autocomplete="off" />
  `;
  const pauses = offered(PAUSES, pause, (each) => roundStartTerms(roundStart(each)));
  const pauseField =
    hasRounds &&
    html`<${Select} label="Each round starts" options=${pauses} value=${pause} onChange=${field("pause").onChange} />`;
  if (tournament?.started_at) {
    return html`
      <${Form} submit=${submit} onSubmit=${({ name }) => onSubmit({ name, round_start })}>${nameField}${pauseField}<//>
    `;
  }
  return html`
    <${Form} submit=${submit} onSubmit=${submitAll}>
      ${nameField}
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
          options=${offered([1, 2, 3, 4, 6, 10, 20], chosen.matches_per_pairing)}
          ...${field("matches_per_pairing")}
        />
        <${Select}
          label="Time for each move"
          options=${offered(MOVE_TIMES, chosen.move_seconds, duration)}
          ...${field("move_seconds")}
        />
        ${pauseField}
        ${
          chosen.entrants !== "humans" &&
          html`
            <${Select} label="A bot's matches at once" options=${offered([1, 2, 4, 8, 16], chosen.at_once)} ...${field("at_once")} />
          `
        }
      </div>
      <${Field}
        label="Start"
        name="start"
        type="datetime-local"
        defaultValue=${startShown}
        note="Leave it empty to start it yourself."
      />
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
