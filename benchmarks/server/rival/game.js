// A small game with hidden hands: play a card, draw a card, for as many moves as a game of Ninjato has.
const HAND = 5;
const MOVES = 150;

exports.MOVES = MOVES;
exports.game = {
  name: "hands",
  disableUndo: true,
  setup: ({ random }) => {
    const deck = random.Shuffle(Array.from({ length: 40 }, (_, card) => (card % 10) + 1));
    return { hands: [deck.splice(0, HAND), deck.splice(0, HAND)], deck, scores: [0, 0], moves: 0 };
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: {
      client: false,
      move: ({ G, playerID }, index) => {
        const [card] = G.hands[playerID].splice(index, 1, G.deck.shift());
        G.deck.push(card);
        G.scores[playerID] += card;
        G.moves += 1;
      },
    },
  },
  endIf: ({ G }) => G.moves >= MOVES && { scores: G.scores },
  playerView: ({ G, playerID }) => ({
    ...G,
    deck: G.deck.length,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
};
