"""Which dojo cards to take face up, and when to draw blind instead."""

from itertools import combinations

from games.engine.piles import minus, plus, plus_all
from games.ninjato.ai import features
from games.ninjato.ai.judge import Judge
from games.ninjato.components import CARDS, HAND_LIMIT, Card
from games.ninjato.state import State

Hand = tuple[Card, ...]


class DojoPlan:
    """Values for the active seat, whose shuriken is placed. They are gains over `judge.value(state)`."""

    def __init__(self, judge: Judge, state: State) -> None:
        player = state.players[state.seat]
        self._judge = judge
        self._time = features.clock(state, player)
        self._hand_now = judge.hand(player.hand, self._time)
        pile = state.dojo_pile or state.dojo_discards
        self._odds = [(card, pile.count(rank) / len(pile)) for rank, card in enumerate(CARDS) if rank in pile]
        self._blind: dict[tuple[Hand, int], float] = {}

    def picks(self, hand: Hand, row: Hand, count: int) -> float:
        """With `count` picks to make, and all of them settled before any draw is seen."""
        return max(
            self._draws(plus_all(hand, taken), count - size)
            for size in range(min(count, len(row)) + 1)
            for taken in combinations(row, size)
        )

    def draw(self, hand: Hand, row: Hand, count: int) -> float:
        return sum(odds * self.picks(plus(hand, card), row, count - 1) for card, odds in self._odds)

    def _draws(self, hand: Hand, count: int) -> float:
        if (value := self._blind.get((hand, count))) is None:
            if count:
                value = sum([odds * self._draws(plus(hand, card), count - 1) for card, odds in self._odds])
            elif len(hand) > HAND_LIMIT:
                value = max([self._draws(minus(hand, card), 0) for card in dict.fromkeys(hand)])
            else:
                value = self._judge.hand(hand, self._time) - self._hand_now
            self._blind[hand, count] = value
        return value
