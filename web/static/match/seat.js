// A seat's mark, name and clock.

import { server } from "../client/server.js";
import { useInterval } from "../hooks.js";
import { classes, html, useState } from "../html.js";
import { Art, Icon } from "../widgets/art.js";
import { countdown } from "../words.js";
import { useTable } from "./context.js";

/** A seat's `label` is its name made distinct within the match, as the log's sentences use it. */
export function seatName(match, seat) {
  const { label, status, kind } = match.seats[seat];
  if (status === "open") return "Open seat";
  // Anyone can write any name into an export, and sign it with a key of their own.
  const proven = match.origin !== "import" || server.get().signing_keys?.includes(match.signed_by);
  return proven || kind === "ai" ? label : `${label} (unproven)`;
}

/** Each seat's shuriken has a shape as well as a colour of its own. They repeat from the fifth seat. */
export function SeatMark({ seat }) {
  return html`<${Art} name=${`seat-${seat % 4}`} class=${`seat-mark seat-${seat % 4}`} />`;
}

export const seatColour = (seat) => ["purple", "teal", "orange", "pink"][seat % 4];

export function SeatLabel({ seat }) {
  const { match, events } = useTable();
  // The position on show may be from before the player left.
  const leaves = ({ type, seats, ...event }) =>
    (type === "resigned" || type === "forfeited") && (seats ?? [event.seat]).includes(seat);
  const status = events.some(leaves) ? match.seats[seat].status : "playing";
  const onlyMine = match.your_seats.length === 1 && match.your_seats[0] === seat;
  const takenOver =
    match.status === "running" || events.some(({ by, seat: mover }) => by === "ai" && mover === seat);
  const tag = status === "playing" ? onlyMine && "you" : `${status}${takenOver ? ", AI plays" : ""}`;
  return html`
    <span class="seat-label">
      <${SeatMark} seat=${seat} />
      <b>${seatName(match, seat)}</b>
      ${tag && html`<span class="tag">${tag}</span>`}
    </span>
  `;
}

/** The time left to the seat that is deciding, and the bank of any other. */
export function Clock({ seat }) {
  const { match, skew } = useTable();
  const running = skew !== null && match.to_act === seat && match.deadline !== null;
  const [, redraw] = useState();
  useInterval(() => redraw({}), running ? 250 : null);

  const bank = match.seats[seat].bank_seconds;
  if (!running) {
    const hasBank =
      skew !== null && match.status === "running" && match.seats[seat].kind !== "ai" && bank > 0;
    return hasBank && html`<span class="clock">+${countdown(bank)} bank</span>`;
  }
  const left = (Date.parse(match.deadline) - skew - Date.now()) / 1000;
  return html`
    <span class=${classes("clock running", left < 10 && "urgent")} role="timer" aria-label="Time left">
      <${Icon} name="clock" />${countdown(left)}
    </span>
  `;
}
