// Each phase as the player meets it.
//
// A decision turns `legal_actions`, and the draft of a move, into a "turn": the words of the prompt
// (`ask`, `help`, `controls`) and a function for each kind of piece that may be touched, such as
// `handCard(index)` or `envoy(id)`. Such a function answers a pick, `{ onPick, chosen }`, or
// nothing. The board draws whatever has a pick as a button, and knows no rule itself.

import { latestNews } from "../../../match/prompt.js";
import { seatName } from "../../../match/seat.js";
import { discard, dojo } from "./dojo.js";
import { place } from "./place.js";
import { raid, token } from "./raid.js";
import { disguise, reward } from "./scoring.js";

const PHASES = {
  place: [place, "is placing a shuriken"],
  dojo: [dojo, "trains at the dojo"],
  discard: [discard, "must discard"],
  fight: [raid, "faces a guard"],
  banzai: [raid, "may leave or press on"],
  keep: [raid, "keeps one treasure"],
  token: [token, "hands the house to a new clan"],
  disguise: [disguise, "may disguise an envoy"],
  reward: [reward, "picks a reward"],
};

export function decision(table, draft, setDraft) {
  const { match, state, events, legal, act } = table;
  if (state.active === null) return { ask: "The game is over" };
  const [decide, doing] = PHASES[state.phase];
  if (!legal.length) return { ask: `${seatName(match, state.active)} ${doing}`, help: latestNews(events) };

  /** The legal actions that have these fields. */
  const where = (fields) =>
    legal.filter((action) => Object.entries(fields).every(([key, value]) => action[key] === value));

  /** A pick that plays the legal action with these fields at once, if there is one. */
  function play(fields) {
    const [action] = where(fields);
    return action && { onPick: () => act(action) };
  }

  return decide({ ...table, me: state.players[state.active], draft, setDraft, where, play });
}
