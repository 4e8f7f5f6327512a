// A new match from a position of an ended one.

import { session } from "../client/http.js";
import { forkMatch } from "../client/matches.js";
import { html, useState } from "../html.js";
import { SeatPicker } from "../lobby/seat-picker.js";
import { go } from "../router.js";
import { Check, Form } from "../widgets/form.js";
import { seatName } from "./seat.js";

/** A private match's secret lets its holder read it, but not play on from it. */
export const mayPlayOn = (match, invite) =>
  match.visibility !== "private" ||
  !invite ||
  match.your_seats.length > 0 ||
  match.tournament_id !== null ||
  match.creator_id === session.get()?.account.id;

export function PlayOn({ match, frame }) {
  const opening = match.seats.map((_, seat) => (seat === frame.active ? "me" : "ai:medium"));
  const [seats, setSeats] = useState(opening);
  const [opened, setOpened] = useState(false);
  const isPrivate = match.visibility === "private";
  // Only a public match is listed, and a seat for anyone is of no use unless it is.
  const listed = seats.includes("open");

  async function start() {
    if (listed && isPrivate && !opened)
      throw new Error(
        "A private match cannot have a seat for anyone. Let anyone watch, or change that seat.",
      );
    const visibility = listed ? "public" : opened && "unlisted";
    const fork = await forkMatch(match, { at: frame.version, seats, ...(visibility && { visibility }) });
    go(`/matches/${fork.id}`);
  }

  return html`
    <${Form} submit="Play on" onSubmit=${start}>
      <p class="muted">
        ${"A new, unrated match starts from this position. Cards already dealt stay where they are, face down too, "}
        so whoever has seen them here knows them. Cards not yet drawn will fall differently.
      </p>
      <${SeatPicker}
        game=${match.game}
        seats=${seats}
        onChange=${setSeats}
        label=${(seat) => `In place of ${seatName(match, seat)}`}
      />
      ${
        listed &&
        html`<p role="note">A seat for anyone makes it public. It is listed under Open tables, and anyone can read this match up to here.</p>`
      }
      ${
        isPrivate &&
        html`
          <${Check}
            label=${listed ? "Let anyone watch" : "Let anyone with the link watch"}
            note="Otherwise it is private, like this match. Those who play in it can still read this match up to here."
            checked=${opened}
            onChange=${setOpened}
          />
        `
      }
      ${
        opened &&
        html`
          <p class="problem" role="alert">
            ${`${listed ? "Anyone" : "Anyone with the link"} will then be able to read this private match up to here, `}
            with its players' names and hands. That cannot be taken back.
          </p>
        `
      }
    <//>
  `;
}
