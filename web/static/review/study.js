// A review as one seat, or one team, reads it.

import { forkMatch } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { seatName } from "../match/seat.js";
import { go, link } from "../router.js";
import { unitOf } from "./units.js";

export const GRADES = {
  best: "Best move",
  good: "Good move",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

const TURNING_POINTS = 3;
const SWINGS = 3;

export function studyOf({ match, review, events }, { seat: asked, invite }) {
  const team = GAMES[match.game]?.competitive === false;
  const seat = match.seats[asked] ? Number(asked) : (match.your_seats[0] ?? 0);
  const sideOf = (number) => (team ? [...match.seats.keys()] : [number]);
  /** What a timeout or a stand-in played is not held against a person. */
  const isOwn = (move) => move.by === (match.seats[move.seat].level ? "ai" : "player");
  const movesOf = (number) =>
    review.moves.filter((move) => sideOf(number).includes(move.seat) && isOwn(move));

  const marked = sideOf(seat).flatMap((number) => review.seats[number].turning_points);
  const turningPoints = movesOf(seat)
    .filter((move) => marked.includes(move.version))
    .sort((a, b) => b.loss - a.loss)
    // A team's seats may each have been given the same advice.
    .filter((move, place, all) => all.findIndex((other) => sameAdvice(move, other)) === place)
    .slice(0, TURNING_POINTS)
    .sort(inOrder);

  const unit = unitOf(review.unit);
  const swing = (move) => Math.abs(unit.scaled(move.luck[seat]));
  const swings = review.moves
    .filter((move) => swing(move) >= 1)
    .sort((a, b) => swing(b) - swing(a))
    .slice(0, SWINGS)
    .sort(inOrder);

  const mine = match.your_seats.length === 1 && match.your_seats[0] === seat;
  const started = events.find(({ type }) => type === "started").version;
  return {
    match,
    review,
    invite,
    seat,
    team,
    unit,
    name: team && match.seats.length > 1 ? "The team" : mine ? "You" : seatName(match, seat),
    /** An earlier engine's review has no account, and no grades for the moves that were not played. */
    isCurrent: review.seats[seat].account !== null,
    movesOf,
    turningPoints,
    swings,
    decisions: movesOf(seat).filter((move) => move.grade !== "forced"),
    errors: movesOf(seat).filter((move) => move.why || turningPoints.includes(move)),
    /** As the replay counts. */
    numberOf: (move) => move.version - started,
    storyOf: (move) => events.find(({ version }) => version === move.version).text,
    linkTo: (move, retry) =>
      link(`/matches/${match.id}/review`, { at: move?.version, seat, retry: retry && 1, invite }),
  };
}

const inOrder = (a, b) => a.version - b.version;
const sameAdvice = (a, b) => a.best[0].label === b.best[0].label || (a.why !== null && a.why === b.why);

/** A new match from just before the move, against the same AI, or the medium one in a person's place. */
export async function playOn({ match, team }, move) {
  const seats = match.seats.map(({ level }, seat) =>
    seat === move.seat || (team && !level) ? "me" : `ai:${level ?? "medium"}`,
  );
  const fork = await forkMatch(match, { at: move.version - 1, seats });
  go(`/matches/${fork.id}`);
}
