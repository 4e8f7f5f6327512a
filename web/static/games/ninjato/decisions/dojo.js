import { counted } from "../../../words.js";

export function dojo({ state, play }) {
  return {
    ask: `Take ${counted(state.picks_left, "card")} from the dojo`,
    help: "Face up, or unseen from the deck. High cards win by strength, low ones by stealth, and a 3 can add 1 either way.",
    dojoCard: (card) => play({ type: "take_card", card }),
    deck: play({ type: "draw_card" }),
  };
}

export function discard({ me, play }) {
  return {
    ask: "Discard a card",
    help: "A hand holds seven at most.",
    handCard: (index) => play({ type: "discard_card", card: me.hand[index] }),
  };
}
