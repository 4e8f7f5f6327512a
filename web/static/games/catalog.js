// The games: two that this client draws itself, and any others that the server has.

import { getAll } from "../client/http.js";
import { ninjato } from "./ninjato/game.js";
import { plainGame } from "./plain/game.js";
import { strawberryNinja } from "./strawberry-ninja/game.js";

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} pitch        A sentence for the lobby.
 * @property {string} cover        The address of its picture.
 * @property {[number, number]} seats  The fewest and the most.
 * @property {boolean} competitive
 * @property {string[]} [levels]  Its AI levels, once the server has listed them.
 * @property {boolean} hasSecrets  Whether seats that share a screen must look away.
 * @property {boolean} [fixedCards]  Whether it has no card data, and so no editions to upload.
 * @property {Function} Board      The table and the prompt. It reads `useTable()`, as `Standing` does.
 * @property {Function} Standing   Scores and seats, beside the board.
 * @property {Function} [Scoreline]  The score in one line, which stays in sight on a small screen.
 * @property {(event: object) => boolean} [endsTurn]  For the log, when one seat may have two turns running.
 * @property {(event: object, table: object) => string} [discreet]  Its text, less what is now secret.
 * @property {RegExp} [routine]    Sentences that the log keeps, and the prompt's news leaves out.
 * @property {Function} [CardGuide]  The cards with their drawings, under the rules.
 * @property {Function} [Options]  Fields for the match's `options`.
 * @property {(result: object) => string} [outcome]  Replaces "Ada wins".
 * @property {{title: string, value: (state: object, seat: number) => number}} [chart]
 */

/** @type {Record<string, Game>} */
export const GAMES = { ninjato, "strawberry-ninja": strawberryNinja };

export const gameOptions = (games = Object.keys(GAMES)) => games.map((id) => [id, GAMES[id].name]);

/** A game's AI levels, each with its name. */
export const levelOptions = (id) =>
  (GAMES[id].levels ?? ["easy", "medium", "hard"]).map((level) => [
    level,
    level[0].toUpperCase() + level.slice(1),
  ]);

export const competitiveGames = () => Object.keys(GAMES).filter((id) => GAMES[id].competitive);

/** Adds the server's other games. What a package's own `game.js` exports replaces the plain game's parts. */
export async function loadGames() {
  // The client must start even if the server is in trouble, so that it can say so.
  const listed = await getAll("/games", {}, { tries: 1, signal: AbortSignal.timeout(5000) }).catch(() => []);
  for (const game of listed.filter(({ id }) => !Object.hasOwn(GAMES, id))) {
    const own = game.board && (await import(game.board).catch(console.error));
    GAMES[game.id] = { ...plainGame(game), ...own };
  }
  for (const game of listed) GAMES[game.id].levels = game.ai_levels;
}
