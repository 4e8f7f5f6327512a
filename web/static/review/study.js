// A review as one seat, or one team, reads it.

import { forkMatch } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { seatName } from "../match/seat.js";
import { go, link } from "../router.js";

export const GRADES = {
  best: "Best move",
  good: "Good move",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

const TURNING_POINTS = 3;
/** Units in which a whole game is worth about 1, so that a player needs the decimals. */
const SMALL_UNITS = ["catches", "wins"];

export function studyOf(match, review, { seat: asked, invite }) {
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
    .slice(0, TURNING_POINTS)
    .sort((a, b) => a.version - b.version);

  const figure = (value, digits = 1) =>
    Math.abs(value).toFixed(SMALL_UNITS.includes(review.unit) ? 2 : digits);
  return {
    match,
    review,
    invite,
    seat,
    team,
    movesOf,
    turningPoints,
    errors: movesOf(seat).filter((move) => move.why || turningPoints.includes(move)),
    figure,
    amount: (value, digits) => `${figure(value, digits)} ${review.unit}`,
    /** Counting from 1, as a player would. */
    numberOf: (move) => review.moves.indexOf(move) + 1,
    linkTo: (move) => link(`/matches/${match.id}/review`, { at: move?.version, seat, invite }),
  };
}

/** "You were unlucky by 12 honor and lost 30 by mistakes." */
export function verdict({ match, review, team, movesOf, figure, amount }, seat) {
  const mine = match.your_seats.length === 1 && match.your_seats[0] === seat;
  const name = team && match.seats.length > 1 ? "The team" : mine ? "You" : seatName(match, seat);
  const { luck } = review.seats[seat];
  const loss = movesOf(seat).reduce((sum, move) => sum + move.loss, 0);
  const lost = Number(figure(loss, 0)) > 0;
  if (Number(figure(luck, 0)) === 0)
    return `${name} had even luck and lost ${lost ? amount(loss, 0) : "nothing"} by mistakes.`;
  const fortune = `${name === "You" ? "were" : "was"} ${luck < 0 ? "unlucky" : "lucky"} by ${amount(luck, 0)}`;
  return `${name} ${fortune} and lost ${lost ? figure(loss, 0) : "nothing"} by mistakes.`;
}

/** A new match from just before the move, against the same AI, or the medium one in a person's place. */
export async function tryAgain({ match, team }, move) {
  const seats = match.seats.map(({ level }, seat) =>
    seat === move.seat || (team && !level) ? "me" : `ai:${level ?? "medium"}`,
  );
  const fork = await forkMatch(match, { at: move.version - 1, seats });
  go(`/matches/${fork.id}`);
}
