"""The value of a position between turns: the honor that a seat can expect, less its rivals'."""

from collections.abc import Iterator
from operator import mul
from typing import Any

from games.ninjato.ai import features
from games.ninjato.ai.features import Clock, Estate, Features, Foothold, Market
from games.ninjato.ai.weights import Weights
from games.ninjato.box import Box
from games.ninjato.clans import clan_honor
from games.ninjato.components import CLANS, Card, Clan, Effect
from games.ninjato.payments import Treasures
from games.ninjato.state import Player, State

_ELITES = features.NAMES["estate"].index("elites")


class Judge:
    """Weighs features. It remembers the parts that it has seen, so it should not outlive a decision."""

    def __init__(self, box: Box, weights: Weights, rivalry: float) -> None:
        self.box = box
        self.weights = weights
        self.rivalry = rivalry
        """How much the rivals' mean honor counts against one's own."""
        self.effort = 0
        """The work done with this judge so far. A unit takes some tens of microseconds."""
        self._hands: dict[Any, float] = {}
        self._estates: dict[Any, Estate] = {}
        self._footholds: dict[Any, list[list[Foothold]]] = {}

    def value(self, state: State, seat: int) -> float:
        return self.lead([self.prospect(state, other) for other in range(len(state.players))], seat)

    def lead(self, honors: list[float], seat: int) -> float:
        return honors[seat] - self.rivalry * (sum(honors) - honors[seat]) / (len(honors) - 1)

    def prospect(self, state: State, seat: int) -> float:
        """The seat's final honor, but for what every seat gains alike in the turns to come."""
        player = state.players[seat]
        if state.phase == "over":
            return player.honor
        self.effort += 2
        estate = self.estate(state, player)
        total = float(player.honor + len(player.treasures) + estate.score)
        for group, turns, times, values in self.features(state, seat, estate):
            total += times * sum(map(mul, self.weights[group][turns], values))
        return total

    def features(self, state: State, seat: int, estate: Estate) -> Iterator[tuple[str, int, int, Features]]:
        """Each group that matters, the turns at which it is weighed, how often it counts, and its values."""
        player = state.players[seat]
        time = features.clock(state, player)
        if not time.scorings:
            return
        yield "estate", time.turns, 1, estate.features
        yield "tempo", time.turns, 1, features.tempo(state, seat, time)
        if time.turns:
            yield "hand", time.turns, 1, features.hand(player.hand)
            market = features.market(self.box, state, estate)
            yield "purse", time.turns, 1, features.purse(player.treasures, market)
        if time.shuriken and player.ready:
            yield "ready", time.turns, 1, features.ready(self.effects(player.ready))
        for clan, holds in zip(CLANS, self.footholds(state), strict=True):
            if holds[seat].place:
                values = features.clan(holds[seat], clan_honor(state, clan))
                yield "next_scoring", time.turns_to_scoring, 1, values
                yield "later_scorings", time.turns_to_scoring, time.scorings - 1, values

    def estate(self, state: State, player: Player) -> Estate:
        dishonored = features.dishonored(self.box, state) if player.rumors or state.pavilion else 0
        key = (player.ready + player.used, player.envoys, player.rumors, player.elites, dishonored)
        if (estate := self._estates.get(key)) is None:
            estate = self._estates[key] = features.estate(self.box, player, dishonored)
        return estate

    def footholds(self, state: State) -> list[list[Foothold]]:
        """By clan and seat."""
        key = tuple([(player.envoys, player.ready + player.used) for player in state.players])
        if (holds := self._footholds.get(key)) is None:
            holds = self._footholds[key] = [features.footholds(self.box, state, clan) for clan in CLANS]
        return holds

    def effects(self, tiles: tuple[str, ...]) -> tuple[Effect, ...]:
        return tuple(sorted([self.box.effects[tile] for tile in tiles]))

    # The parts of a prospect that a raid or a visit to the dojo changes, one at a time.

    def hand(self, cards: tuple[Card, ...], time: Clock) -> float:
        key = (cards, time.turns)
        if (value := self._hands.get(key)) is None:
            value = self._hands[key] = self._weigh("hand", time.turns, features.hand(cards))
        return value

    def ready(self, effects: tuple[Effect, ...], time: Clock) -> float:
        return self._weigh("ready", time.turns, features.ready(effects)) if time.shuriken else 0

    def purse(self, treasures: Treasures, market: Market, time: Clock) -> float:
        return len(treasures) + self._weigh("purse", time.turns, features.purse(treasures, market))

    def per_elite(self, estate: Estate, time: Clock) -> float:
        """What one more elite is worth, beyond the honor on it."""
        return estate.elite_gain + self.weights["estate"][time.turns][_ELITES]

    def clan(self, state: State, seat: int, clan: Clan, honor: int) -> float:
        """The seat's lead from one clan, if its tokens added up to `honor`."""
        gains = []
        for player, hold in zip(state.players, self.footholds(state)[CLANS.index(clan)], strict=True):
            time, gain = features.clock(state, player), 0.0
            if hold.place:
                values = features.clan(hold, honor)
                gain = self._weigh("next_scoring", time.turns_to_scoring, values)
                gain += self._weigh("later_scorings", time.turns_to_scoring, values) * (time.scorings - 1)
            gains.append(gain)
        return self.lead(gains, seat)

    def _weigh(self, group: str, turns: int, values: Features) -> float:
        total: float = sum(map(mul, self.weights[group][turns], values))
        return total
