// What a rated match does to ratings: the change at its end, and the day's limit on meetings.

import { get } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { relative, signed } from "../words.js";

/** The ladder compares two accounts this often in any 24 hours, and no more. */
const MEETINGS_A_DAY = 3;
const DAY_MS = 86_400_000;

/** Each account at the table, with the points of its rating, oldest first. */
function loadPlayers(match, signal) {
  async function withPoints(seat) {
    const path = `/players/${seat.account_id}/ratings/${match.game}`;
    const { results } = await get(path, { limit: 200 }, { signal }).catch(() => ({ results: [] }));
    const mine = match.your_seats.includes(match.seats.indexOf(seat));
    return { name: seat.label, mine, points: results.filter((point) => !point.correction).toReversed() };
  }
  return Promise.all(match.seats.filter((seat) => seat.account_id).map(withPoints));
}

/** The time from which these two are compared again, by their meetings before this match. */
function limitEnds(match, one, other) {
  const theirs = new Set(other.points.map((point) => point.match_id));
  const compared = [];
  const ends = () => (compared.at(-MEETINGS_A_DAY) ?? -Infinity) + DAY_MS;
  for (const { match_id: id, at } of one.points) {
    if (id === match.id || Date.parse(at) > Date.parse(match.ended_at)) break;
    if (theirs.has(id) && Date.parse(at) >= ends()) compared.push(Date.parse(at));
  }
  return ends();
}

function limitNews(match, one, other) {
  const ends = limitEnds(match, one, other);
  if (ends <= Date.parse(match.ended_at ?? match.server_time)) return null;
  const pair =
    one.mine || other.mine ? `you and ${(one.mine ? other : one).name}` : `${one.name} and ${other.name}`;
  const rule = "Only three matches a day count between the same players";
  if (match.ended_at) return `${rule}, so this one did not count between ${pair}.`;
  const lifted = relative(new Date(ends).toISOString());
  return `${rule}, so this one will not count between ${pair}, unless it outlasts that limit, which ends ${lifted}.`;
}

function changeNews(match, { name, mine, points }) {
  const point = points.find(({ match_id: id }) => id === match.id);
  if (!point || (!mine && match.your_seats.length)) return null;
  const whose = mine ? "Your rating" : `The rating of ${name}`;
  if (!point.change) return `${whose} stayed at ${point.rating}.`;
  return `${whose} went from ${point.rating - point.change} to ${point.rating} (${signed(point.change)}).`;
}

/** Sentences, or "" while there is nothing to tell. */
export function useRatingNews(match) {
  const counts = match.rated && match.status !== "aborted";
  const { value: players = [] } = useLoad(
    (signal) => (counts ? loadPlayers(match, signal) : []),
    [match.id, match.status, match.seats.map((seat) => seat.account_id).join()],
  );
  if (match.rated && !counts) return "No rating has changed.";
  const limits = players.flatMap((one, at) =>
    players.slice(at + 1).map((other) => limitNews(match, one, other)),
  );
  return [...players.map((player) => changeNews(match, player)), ...limits].filter(Boolean).join(" ");
}
