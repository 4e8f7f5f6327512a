// Where one stands in a tournament, and when its next round starts, in words.

import { useInterval } from "../hooks.js";
import { html, useState } from "../html.js";
import { countdown, ordinal } from "../words.js";
import { pointsInWords } from "./terms.js";

const OUT = {
  eliminated: "You are out.",
  left: "You are out: you left.",
  removed: "You are out: you were removed.",
  absent: "You are out: too many of your matches were lost on time.",
  disqualified: "You are out: your results were voided.",
};

/** Of an entry as `GET /me/entries` gives it. Null before the start. */
export function situation({ tournament, state, rank }) {
  const { status, round, format, matches_per_pairing } = tournament;
  if (state === "entered") return null;
  if (state === "playing") return "Your match is being played.";
  if (OUT[state]) return OUT[state];
  if (status === "cancelled") return "It has been cancelled.";
  if (status === "finished") return `It has finished, and you came ${ordinal(rank)}.`;
  if (state === "done") return "You have played all your matches.";
  if (state !== "bye") return "You are waiting for your next match.";
  const reward = format === "knockout" ? "go on to the next" : `get ${pointsInWords(matches_per_pairing)}`;
  return `You sit out round ${round}, and ${reward}.`;
}

export const isOut = ({ state }) => state in OUT;

export function NextRound({ tournament, skew = 0 }) {
  const { status, format, round, rounds, round_start, next_round, next_round_at } = tournament;
  const [, redraw] = useState();
  useInterval(() => redraw({}), next_round_at ? 1000 : null);
  if (status !== "running" || format === "round_robin" || round >= rounds) return null;
  if (round_start === "manual") return `Round ${round + 1} starts when the organizer says.`;
  if (!next_round) return `Round ${round + 1} follows once round ${round} has ended.`;
  const left = (Date.parse(next_round_at) - skew - Date.now()) / 1000;
  // A screen reader must not be told of every second.
  return html`Round ${next_round} starts in <time aria-live="off" datetime=${next_round_at}>${countdown(left)}</time>.`;
}
