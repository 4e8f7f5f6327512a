// What the rated matches of a list did to one player's rating. Past the day's limit, that is nothing.

import { get, nextPage } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { signed } from "../words.js";

export const DAILY_LIMIT = "Only three matches a day count between the same players.";

/** `[id, change]` for each of the player's matches of one game. One that did not count left no point. */
async function changesIn(matches, playerId, signal) {
  const earliest = Math.min(...matches.map(({ ended_at: at }) => Date.parse(at)));
  let page = await get(`/players/${playerId}/ratings/${matches[0].game}`, { limit: 200 }, { signal });
  const points = [...page.results];
  while (page.next && Date.parse(points.at(-1).at) >= earliest) {
    page = await nextPage(page, { signal });
    points.push(...page.results);
  }
  const pointOf = (id) => points.find(({ match_id: of, correction }) => of === id && !correction);
  return matches.map(({ id }) => [id, pointOf(id)?.change ?? 0]);
}

/** Answers a function that gives a match's label: "Rated", what it changed once that is known, or none. */
export function useRatedLabel(matches, playerId) {
  const isTheirs = ({ seats }) => playerId && seats.some(({ account_id: id }) => id === playerId);
  const played = matches.filter((match) => match.rated && match.result && isTheirs(match));
  async function load(signal) {
    const games = [...new Set(played.map(({ game }) => game))];
    const ofGame = (game) => played.filter((match) => match.game === game);
    return new Map(
      (await Promise.all(games.map((game) => changesIn(ofGame(game), playerId, signal)))).flat(),
    );
  }
  const changes = useLoad(load, [playerId, played.map(({ id }) => id).join()]).value;
  return (match) => {
    const change = changes?.get(match.id);
    if (change !== undefined) return change ? `Rating ${signed(change)}` : "No rating change";
    return match.rated && match.status !== "aborted" && "Rated";
  };
}
