// Each phase as the player meets it.
//
// A decision turns `legal_actions`, and the draft of a move, into a "turn": the words of the prompt
// (`ask`, `help`, `controls`) and a function for each kind of piece that may be touched, such as
// `handCard(index)` or `envoy(id)`. Such a function answers a pick, `{ onPick, chosen }`, or
// nothing. The board draws whatever has a pick as a button, and knows no rule itself.

import { labelOf } from "../../../match/context.js";
import { latestNews } from "../../../match/prompt.js";
import { discard, dojo } from "./dojo.js";
import { place } from "./place.js";
import { pointing } from "./pointing.js";
import { raid, token } from "./raid.js";
import { disguise, reward } from "./scoring.js";

const PHASES = { place, dojo, discard, fight: raid, banzai: raid, keep: raid, token, disguise, reward };

export function decision(table, draft, setDraft) {
  const { state, prompt, events, legal, act } = table;
  if (state.active === null) return { ask: "The game is over" };
  if (table.pointAt) return pointing(table);
  if (!legal.length) return { ask: prompt, help: latestNews(events) };

  /** The legal actions that have these fields. */
  const where = (fields) =>
    legal.filter((action) => Object.entries(fields).every(([key, value]) => action[key] === value));

  /** A pick that plays the legal action with these fields at once, if there is one. */
  function play(fields) {
    const [action] = where(fields);
    return action && { onPick: () => act(action) };
  }

  /** The numbers that the server gives for a legal action. */
  const effects = (action) => labelOf(table, action).effects;

  const me = state.players[state.active];
  return PHASES[state.phase]({ ...table, me, draft, setDraft, where, play, effects });
}
