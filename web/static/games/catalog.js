// The games that this client can draw. A third is a new folder and a line here.

import { ninjato } from "./ninjato/game.js";
import { strawberryNinja } from "./strawberry-ninja/game.js";

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} pitch        A sentence for the lobby.
 * @property {string} cover        The address of its picture.
 * @property {[number, number]} seats  The fewest and the most.
 * @property {boolean} competitive
 * @property {boolean} hasSecrets  Whether seats that share a screen must look away.
 * @property {Function} Board      The table and the prompt. It reads `useTable()`, as `Standing` does.
 * @property {Function} Standing   Scores and seats, beside the board.
 * @property {Function} Rules
 * @property {Function} [Options]  Fields for the match's `options`.
 * @property {(action: object, table: object) => string} describe  An action in words, for hints.
 * @property {(result: object) => string} [outcome]  Replaces "Ada wins".
 * @property {{title: string, value: (state: object, seat: number) => number}} [chart]
 */

/** @type {Record<string, Game>} */
export const GAMES = { ninjato, "strawberry-ninja": strawberryNinja };

export const gameOptions = (games = Object.keys(GAMES)) => games.map((id) => [id, GAMES[id].name]);

export const COMPETITIVE = Object.keys(GAMES).filter((id) => GAMES[id].competitive);
