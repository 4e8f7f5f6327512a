// What a new player is told, the most pressing first.

const ninjaCell = ({ grid }) => grid.findIndex((entry) => entry?.card === "ninja");

export const POINTERS = {
  goal: {
    when: ({ state }) => state.phase === "lay_out",
    text: "Find the hidden Ninja, and have Kitty pounce on it. Two catches win, and two escapes lose.",
  },
  slide: {
    when: ({ state }) => state.phase === "shift",
    text: "Only your second slide turns a card over. Use the first to bring the gap beside a face-down card.",
  },
  pounce: {
    when: ({ state, legal }) =>
      state.phase === "pounce" && legal.length > 1 && ninjaCell(state) !== state.kitty,
    at: ".turn-track .track",
    text: "There is no hurry: keep hunting until Kitty stands on the Ninja. Only the last turn forces a pounce.",
  },
  ninja: {
    when: ({ state }) => state.phase === "shift" && ninjaCell(state) >= 0,
    at: ".field-card.ninja",
    text: "There is the Ninja! Kitty walks before she may pounce, so have it lie where her next step ends.",
  },
  walk: {
    when: ({ state }) => state.phase === "shift" && state.movement.some(Boolean),
    at: ".movement ol",
    text: "Kitty repeats four steps in the same order. Once you have seen them, you can tell where she will go.",
  },
};
