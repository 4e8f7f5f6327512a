import { useDraft } from "../account/returning.js";
import { STANDARD, uploadEdition } from "../client/editions.js";
import { isOnThisScreen, loadEdition, tidySeats } from "../client/matches.js";
import { gameOptions, GAMES, levelOptions } from "../games/catalog.js";
import { useLoad } from "../hooks.js";
import { html, useRef, useState } from "../html.js";
import { go, replace } from "../router.js";
import { Check, Choice, Field, Form, Select } from "../widgets/form.js";
import { Loaded, Page } from "../widgets/page.js";
import { Refusal } from "../widgets/refusal.js";
import { createOrAccept } from "./challenges.js";
import { ClockFields, THREE_DAYS } from "./clock-fields.js";
import { EditionField } from "./edition-field.js";
import { DAILY_LIMIT } from "./rating-changes.js";
import { SeatPicker } from "./seat-picker.js";

const VISIBILITIES = [
  ["public", "Everyone"],
  ["unlisted", "Anyone with the link"],
  ["private", "Only the players"],
];

/** What has been chosen by hand. It outlasts a change of game, so `editions` and `options` are by game. */
const UNCHOSEN = {
  count: null,
  seats: [],
  clock: {},
  rated: false,
  audience: null,
  seed: "",
  editions: {},
  options: {},
};

/** The chosen seats, as far as the game has room and AI levels for them. */
function seatsFor(id, chosen, opening) {
  const [fewest, most] = GAMES[id].seats;
  const levels = levelOptions(id).map(([level]) => `ai:${level}`);
  const length = Math.min(most, Math.max(fewest, chosen.count ?? (opening ? 2 : 1)));
  return Array.from({ length }, (_, seat) => {
    const sitter = chosen.seats[seat] || ["me", opening][seat] || "ai:medium";
    return sitter.startsWith("ai:") && !levels.includes(sitter) ? levels.at(-1) : sitter;
  });
}

const withOthers = (seats) => seats.some((seat) => !isOnThisScreen(seat) && !seat.startsWith("ai"));

/** Until they are set by hand, the clock and the audience follow from who is playing. */
function termsFor(id, chosen, seats) {
  const rated = chosen.rated && GAMES[id].competitive;
  const usual = { move_seconds: withOthers(seats) ? THREE_DAYS : 0, bank_seconds: 0, on_timeout: "autoplay" };
  const clock = { ...usual, ...chosen.clock };
  if (rated) clock.move_seconds ||= THREE_DAYS;
  const visibility = rated ? "public" : (chosen.audience ?? (seats.includes("open") ? "public" : "unlisted"));
  return { rated, clock, visibility };
}

/** An option that lists cards loses those that the edition lacks. */
function optionsFor(cards, options = {}) {
  const fit = (value) =>
    Array.isArray(value) ? value.filter((id) => cards.texts.some((card) => card.id === id)) : value;
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, fit(value)]));
}

function GameOptions({ id, edition, options, onChange }) {
  const { Options } = GAMES[id];
  const cards = useLoad((signal) => loadEdition(id, edition, { signal }), [edition]);
  const fields = (data) =>
    html`<${Options} edition=${data} options=${optionsFor(data, options)} onChange=${onChange} />`;
  return html`<${Loaded} from=${cards}>${fields}<//>`;
}

function Setup({ id, opening }) {
  const game = GAMES[id];
  const [chosen, change] = useDraft(UNCHOSEN);
  const changeOfGame = (name) => (value) =>
    change((before) => ({ [name]: { ...before[name], [id]: value } }));
  const seats = seatsFor(id, chosen, opening);
  const { rated, clock, visibility } = termsFor(id, chosen, seats);
  const edition = chosen.editions[id] ?? STANDARD;
  const [fewest, most] = game.seats;
  const counts = Array.from({ length: most - fewest + 1 }, (_, extra) => [fewest + extra, fewest + extra]);

  /** By game, the upload under way. Start waits for it, and fails with it. */
  const uploads = useRef({}).current;
  const [refused, setRefused] = useState({});

  function chooseEdition(next) {
    delete uploads[id];
    setRefused({});
    changeOfGame("editions")(next);
  }

  async function upload(file) {
    const mine = (uploads[id] = uploadEdition(id, file));
    setRefused({});
    try {
      const next = await mine;
      if (uploads[id] === mine) chooseEdition(next);
    } catch (problem) {
      if (uploads[id] !== mine) return;
      delete uploads[id];
      setRefused({ [id]: problem });
    }
  }

  async function start() {
    const uploaded = await uploads[id]?.catch(() => {
      throw new Error("The match was not made, since your edition could not be uploaded.");
    });
    const cards = uploaded ?? edition;
    const match = await createOrAccept({
      game: id,
      seats: tidySeats(seats),
      edition: cards,
      options: chosen.options[id] ? optionsFor(await loadEdition(id, cards), chosen.options[id]) : {},
      visibility,
      rated,
      seed: chosen.seed || null,
      clock: clock.move_seconds ? clock : null,
    });
    go(`/matches/${match.id}`);
  }

  const setSeats = (next) =>
    change({ count: next.length, seats: [...next, ...chosen.seats.slice(next.length)] });
  return html`
    <${Form} submit=${withOthers(seats) ? "Create the match" : "Start the match"} onSubmit=${start}>
      <${Choice} label="Players" options=${counts} value=${seats.length} onChange=${(count) => change({ count })} />
      <${SeatPicker} game=${id} seats=${seats} onChange=${setSeats} />
      ${
        game.Options &&
        html`
          <${GameOptions}
            key=${id}
            id=${id}
            edition=${edition}
            options=${chosen.options[id]}
            onChange=${changeOfGame("options")}
          />
        `
      }
      <${ClockFields}
        clock=${clock}
        required=${rated}
        onChange=${(changes) => change({ clock: { ...chosen.clock, ...changes } })}
      />
      ${
        game.competitive &&
        html`
          <${Check}
            label="Rated"
            note=${`Public, with a clock, and without hints or undo. Guests cannot play rated. ${DAILY_LIMIT}`}
            checked=${rated}
            onChange=${(wanted) => change({ rated: wanted })}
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
            onChange=${(audience) => change({ audience })}
          />
        `
      }
      <details>
        <summary>${game.fixedCards ? "Seed" : "Seed and edition"}</summary>
        <div class="form">
          <${Field}
            label="Seed"
            maxlength="128"
            note="The same seed deals the same cards. Everyone can see it."
            value=${chosen.seed}
            onInput=${(event) => change({ seed: event.target.value })}
          />
          ${
            !game.fixedCards &&
            html`<${EditionField} game=${id} edition=${edition} onChoose=${chooseEdition} onUpload=${upload} />`
          }
        </div>
      </details>
      <${Refusal} problem=${refused[id]} />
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
        <${Setup} key=${query.with} id=${id} opening=${query.with} />
      </section>
    <//>
  `;
}
