import { ensureAccount } from "../client/account.js";
import { post } from "../client/http.js";
import { createMatch, loadEdition } from "../client/matches.js";
import { gameOptions, GAMES } from "../games/catalog.js";
import { useLoad } from "../hooks.js";
import { html, useState } from "../html.js";
import { countsDays } from "../match/terms.js";
import { go, replace } from "../router.js";
import { Button, FileButton } from "../widgets/button.js";
import { Check, Choice, Field, Form, Select } from "../widgets/form.js";
import { Loaded, Page } from "../widgets/page.js";
import { duration } from "../words.js";
import { SeatPicker } from "./seat-picker.js";

const STANDARD = "standard-1";
const THREE_DAYS = 259200;
const timeOptions = (none, seconds) => [[0, none], ...seconds.map((value) => [value, duration(value)])];
const MOVE_TIMES = timeOptions("No clock", [15, 30, 60, 120, 300, 3600, 86400, THREE_DAYS, 1209600]);
const BANKS = timeOptions("None", [60, 300, 900, 3600, 86400, THREE_DAYS]);
const HOLIDAYS = timeOptions("None", [86400, THREE_DAYS, 604800, 1209600]);
const AT_TIMEOUT = [
  ["autoplay", "The AI steps in"],
  ["forfeit", "Forfeit"],
];
const VISIBILITIES = [
  ["public", "Everyone"],
  ["unlisted", "Anyone with the link"],
  ["private", "Only the players"],
];

function ClockFields({ clock, onChange }) {
  const field = (name) => ({ value: clock[name], onChange: (value) => onChange({ [name]: value }) });
  const [bank, banks] = countsDays(clock) ? ["Holiday allowance", HOLIDAYS] : ["Bank for the match", BANKS];
  const setMoveTime = (seconds) => {
    const sameSort = countsDays({ move_seconds: seconds }) === countsDays(clock);
    onChange({ move_seconds: seconds, bank_seconds: sameSort ? clock.bank_seconds : 0 });
  };
  return html`
    <div class="fields">
      <${Select} label="Time for each move" options=${MOVE_TIMES} value=${clock.move_seconds} onChange=${setMoveTime} />
      ${
        clock.move_seconds > 0 &&
        html`
          <${Select} label=${bank} options=${banks} ...${field("bank_seconds")} />
          <${Select} label="When time runs out" options=${AT_TIMEOUT} ...${field("on_timeout")} />
        `
      }
    </div>
    ${
      countsDays(clock) &&
      clock.bank_seconds > 0 &&
      html`<p class="muted">A late move draws on its player's allowance, with no need to ask for it.</p>`
    }
  `;
}

function EditionField({ game, edition, onChange }) {
  async function upload(file) {
    await ensureAccount();
    onChange((await post(`/games/${game}/editions`, file)).id);
  }

  return html`
    <div class="edition">
      <p>Cards: <b>${edition === STANDARD ? "the standard deck" : "your edition"}</b></p>
      ${edition !== STANDARD && html`<${Button} onClick=${() => onChange(STANDARD)}>Use the standard deck<//>`}
      <${FileButton} accept=".toml,.json" onFile=${upload}>Upload an edition<//>
    </div>
  `;
}

function Setup({ id, opening }) {
  const game = GAMES[id];
  const [fewest, most] = game.seats;
  const [seats, setSeats] = useState(() => {
    const count = Math.min(most, Math.max(fewest, opening ? 2 : 1));
    return Array.from({ length: count }, (_, seat) => ["me", opening][seat] || "ai:medium");
  });
  const [edition, setEdition] = useState(STANDARD);
  const [options, setOptions] = useState({});
  const [rated, setRated] = useState(false);
  const cards = useLoad((signal) => loadEdition(id, edition, { signal }), [edition]);

  // Until they are set by hand, the clock and the audience follow from who is playing.
  const [clockChoices, setClockChoices] = useState({});
  const [audience, setAudience] = useState(null);
  const withOthers = seats.some((seat) => seat !== "me" && !seat.startsWith("ai"));
  const clock = {
    move_seconds: withOthers ? THREE_DAYS : 0,
    bank_seconds: 0,
    on_timeout: "autoplay",
    ...clockChoices,
  };
  const visibility = rated ? "public" : (audience ?? (seats.includes("open") ? "public" : "unlisted"));

  const counts = Array.from({ length: most - fewest + 1 }, (_, extra) => [fewest + extra, fewest + extra]);
  const resize = (count) => setSeats(Array.from({ length: count }, (_, seat) => seats[seat] ?? "ai:medium"));

  function changeEdition(next) {
    setEdition(next);
    // Options may name cards that the new edition lacks.
    setOptions({});
  }

  async function start({ seed }) {
    const settings = { game: id, seats, edition, options, visibility, rated, seed: seed || null };
    const match = await createMatch({ ...settings, clock: clock.move_seconds ? clock : null });
    go(`/matches/${match.id}`);
  }

  return html`
    <${Form} submit=${withOthers ? "Create the match" : "Start the match"} onSubmit=${start}>
      <${Choice} label="Players" options=${counts} value=${seats.length} onChange=${resize} />
      <${SeatPicker} game=${id} seats=${seats} onChange=${setSeats} />
      ${
        game.Options &&
        html`
          <${Loaded} from=${cards}>
            ${(data) => html`<${game.Options} edition=${data} options=${options} onChange=${setOptions} />`}
          <//>
        `
      }
      <${ClockFields}
        clock=${clock}
        onChange=${(changes) => setClockChoices({ ...clockChoices, ...changes })}
      />
      ${
        game.competitive &&
        html`
          <${Check}
            label="Rated"
            note="Public, and without hints or undo. Guests cannot play rated."
            checked=${rated}
            onChange=${setRated}
          />
        `
      }
      ${
        !rated &&
        html`
          <${Select}
            label="Who may watch"
            options=${VISIBILITIES}
            value=${visibility}
            onChange=${setAudience}
          />
        `
      }
      <details>
        <summary>${game.fixedCards ? "Seed" : "Seed and edition"}</summary>
        <div class="form">
          <${Field}
            label="Seed"
            name="seed"
            maxlength="128"
            note="The same seed deals the same cards. Everyone can see it."
          />
          ${!game.fixedCards && html`<${EditionField} game=${id} edition=${edition} onChange=${changeEdition} />`}
        </div>
      </details>
    <//>
  `;
}

/** `?game=` picks the game, and `?with=` the second seat. */
export function NewMatch({ query }) {
  const id = Object.hasOwn(GAMES, query.game) ? query.game : "ninjato";
  return html`
    <${Page} title="New match" narrow>
      <section class="panel">
        <img class="cover" src=${GAMES[id].cover} alt="" />
        <h1>New match</h1>
        <${Choice}
          label="Game"
          options=${gameOptions()}
          value=${id}
          onChange=${(game) => replace("/new", { ...query, game })}
        />
        <${Setup} key=${id} id=${id} opening=${query.with} />
      </section>
    <//>
  `;
}
