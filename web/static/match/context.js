// What every part of a board may know. Live play and replay both provide it.

import { createContext, useContext, useState } from "../html.js";

/** Sooner than this, a second tap on one piece is a slip. Later, it may be a second card from the deck. */
export const SAME_PIECE_MS = 400;

/**
 * @typedef {object} Table
 * @property {object} match    The match, as the API last gave it.
 * @property {object} edition  Its card data.
 * @property {object} state    The view on show, which may be older than the match.
 * @property {string} prompt   What that view asks, and of whom, in the server's words.
 * @property {string} summary  That view as plain text.
 * @property {number | null} toAct  The seat to act in that view.
 * @property {number} version  The version of that view.
 * @property {number | "all" | null} viewer  Whose view it is.
 * @property {object[]} events The log up to that version, retold for this reader.
 * @property {boolean} [live]  Whether the match is being followed, rather than replayed.
 * @property {object[]} legal  The actions that may be taken now; empty while only watching.
 * @property {{text: string, effects: object}[]} labels  One for each of `legal`, in order.
 * @property {(action: object) => void} act
 * @property {number | null} skew  The server's clock less this one's; null where no clock runs.
 * @property {{action: object, mark: string, onPick: () => void}[]} [pointAt]  Actions of the seat to act, whose
 *   pieces get the class `mark`.
 * @property {object | null} notice  `{ ask, help, controls, seat, ending }` in place of the game's prompt.
 * @property {object} [lead]    A button that is no move, to go at the prompt's start, where no move's button is.
 * @property {object} [trail]   A button that is no move, to go after the moves' buttons.
 * @property {object} [onward]  Buttons that lead away from the match, to go at the prompt's end.
 */
export const TableContext = createContext(null);

/** @returns {Table} */
export const useTable = () => useContext(TableContext);

/** The label of a legal action, which may be a copy from another answer of the API. */
export function labelOf({ legal, labels }, action) {
  const wanted = JSON.stringify(action);
  return labels[legal.findIndex((other) => JSON.stringify(other) === wanted)];
}

/** One pick for a piece that any of several actions may point at, with the marks of all that do. */
export function sharedPick(picks) {
  const found = picks.filter(Boolean);
  return found.length ? { ...found[0], mark: found.map(({ mark }) => mark).join(" ") } : undefined;
}

/** State for a move that is being put together. It is forgotten when the position changes. */
export function useDraft() {
  const { version, legal } = useTable();
  const [held, setHeld] = useState(null);
  const draft = held?.version === version && legal.length ? held.draft : null;
  return [draft, (next) => setHeld({ version, draft: next })];
}

/** The action events that no undo has taken back. */
export function actionsInForce(events) {
  const undone = new Set(events.map((event) => event.undoes));
  return events.filter((event) => event.type === "action" && !undone.has(event.version));
}
