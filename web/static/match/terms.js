// A match's settings and its result, in words.

import { GAMES } from "../games/catalog.js";
import { html } from "../html.js";
import { useEditionName } from "../lobby/edition-field.js";
import { link } from "../router.js";
import { duration, listed, titled } from "../words.js";
import { useRatingNews } from "./rating.js";
import { seatName } from "./seat.js";

const ABORTED = {
  creator_left: "Called off by its host",
  declined: "Called off: an invitation was declined",
  expired: "Called off: the seats were never filled",
  resigned: "Called off: a player left before their first move",
  timed_out: "Called off: a player never made a first move",
};

/** On a clock of days, the bank is what covers a holiday. */
export const countsDays = (clock) => clock.move_seconds >= 86400;

/** Whether its players are expected to be at their screens. */
export const isLiveClock = (clock) => clock.move_seconds < 3600;

export function clockTerms(clock) {
  if (!clock) return "Untimed";
  const name = countsDays(clock) ? "holiday allowance" : "bank";
  const bank = clock.bank_seconds ? `, then a ${name} of ${duration(clock.bank_seconds)}` : "";
  return `${duration(clock.move_seconds)} a move${bank}`;
}

export function outcome(match) {
  if (!match.result) return ABORTED[match.abort_reason] ?? "The match was called off";
  const { winners, reason } = match.result;
  const told = reason === "completed" && GAMES[match.game]?.outcome?.(match.result);
  if (told) return told;
  if (!winners.length) return "The match was given up";
  const names = listed(winners.map((seat) => seatName(match, seat)));
  return `${names} ${winners.length > 1 ? "win" : "wins"}${reason === "forfeit" ? " by forfeit" : ""}`;
}

export function Terms({ match }) {
  const atTimeout = match.clock?.on_timeout === "forfeit" ? "The seat forfeits" : "The AI moves for the seat";
  const rows = [
    ["Match", `${titled(match.visibility)}, ${match.rated ? "rated" : "unrated"}`],
    ["Rating", useRatingNews(match)],
    [
      "Part of",
      match.tournament_id && html`<a href=${link(`/tournaments/${match.tournament_id}`)}>A tournament</a>`,
    ],
    ["Clock", clockTerms(match.clock)],
    ["Out of time", match.clock && atTimeout],
    ["Cards", useEditionName(match)],
    ["Variant", match.options?.difficult && "Difficult"],
    ["Seed", match.seed],
  ];
  return html`
    <dl class="terms">
      ${rows.map(([term, value]) => value && html`<div><dt>${term}</dt><dd>${value}</dd></div>`)}
    </dl>
  `;
}
