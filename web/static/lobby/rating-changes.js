// What the rated matches of a list did to one player's rating. Past the day's limit, that is nothing.

import { get } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { signed } from "../words.js";

export const DAILY_LIMIT = "Only three matches a day count between the same players.";

/** Answers a function that gives a match's label: "Rated", what it changed once that is known, or none. */
export function useRatedLabel(matches, playerId) {
  const played = matches.filter(
    ({ rated, result, seats }) => rated && result && seats.some(({ account_id: id }) => id === playerId),
  );
  async function load(signal) {
    const games = [...new Set(played.map(({ game }) => game))];
    const read = (game) => get(`/players/${playerId}/ratings/${game}`, { limit: 200 }, { signal });
    return (await Promise.all(games.map(read))).flatMap(({ results }) => results);
  }
  const points = useLoad(load, [playerId, played.map(({ id }) => id).join()]).value ?? [];
  return (match) => {
    const point = points.find(({ match_id: id, correction }) => id === match.id && !correction);
    if (point) return point.change ? `Rating ${signed(point.change)}` : "No rating change";
    return match.rated && match.status !== "aborted" && "Rated";
  };
}
