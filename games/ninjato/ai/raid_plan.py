"""Expectimax over one raid: when to call banzai, and what to fight with.

Two things keep the tree small. The odds of each guard stay as they are when the plan is made, and
the treasure that an alarm adds is taken to be a middling one.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from games.engine.piles import minus, plus, plus_all
from games.ninjato.ai import features
from games.ninjato.ai.judge import Judge
from games.ninjato.ai.kit import Kit, refreshed, wins
from games.ninjato.clans import clan_honor
from games.ninjato.components import WORTH, Approach, Card, Clan, HouseNumber, PileName, Treasure
from games.ninjato.payments import Treasures
from games.ninjato.raid import free_tokens
from games.ninjato.state import Player, State

_MIDDLING: Treasure = "vase"
_WELL_EQUIPPED = 9
_BY_WORTH = WORTH.__getitem__


@dataclass(frozen=True)
class Foresight:
    guards: int
    """How many further guards a plan looks at."""
    attacks: int
    """How many ways of beating each it tries."""

    def within_reach(self, player: Player) -> "Foresight":
        """The tree grows with every card and tile, so a well-equipped raider looks less far."""
        if len(player.hand) + len(player.ready) <= _WELL_EQUIPPED:
            return self
        return Foresight(guards=max(1, self.guards - 1), attacks=1)


class _Raider:
    """A kit in one plan: its value, and its answers to whoever comes next."""

    __slots__ = ("against_elites", "against_guards", "kit", "value")

    def __init__(self, kit: Kit, value: float) -> None:
        self.kit = kit
        self.value = value
        self.against_guards: list[tuple[float, float, list[_Raider]]] | None = None
        """The odds of a quiet guard and of an alarm, and the raiders left by beating either."""
        self.against_elites: list[tuple[float, float, list[_Raider]]] | None = None
        """The odds of an elite, its mean honor, and the raiders left by beating it."""


class Spot:
    """A house and the loot, between two fights. `guards` is how many more the plan looks at."""

    __slots__ = ("after", "guards", "house", "loot", "plain", "red", "safe", "salvage", "values")

    def __init__(self, house: HouseNumber, plain: Treasures, red: Treasures, loot: Treasures, guards: int):
        self.house = house
        self.plain = plain
        self.red = red
        self.loot = loot
        self.guards = guards
        self.safe: tuple[float, float] | None = None
        """The value of leaving: as things are, and with the best swap."""
        self.salvage: float | None = None
        self.after: dict[bool, Spot] = {}
        self.values: dict[_Raider, float] = {}

    def won(self, alarm: bool = False) -> "Spot":
        if (spot := self.after.get(alarm)) is None:
            plain, red = self.plain, self.red
            if alarm:
                plain = plus(plain, _MIDDLING)
                dearest = max(plain, key=_BY_WORTH)
                plain, red = minus(plain, dearest), plus(red, dearest)
            taken = min(plain or red, key=_BY_WORTH)
            plain, red = (minus(plain, taken), red) if plain else (plain, minus(red, taken))
            spot = self.after[alarm] = Spot(self.house, plain, red, plus(self.loot, taken), self.guards - 1)
        return spot


class RaidPlan:
    """Values for the active seat, whose shuriken is placed. They are gains over `judge.value(state)`."""

    def __init__(self, judge: Judge, state: State, foresight: Foresight) -> None:
        self._judge = judge
        self._state = state
        self._player = player = state.players[state.seat]
        self.foresight = foresight.within_reach(player)
        self._attacks = self.foresight.attacks
        self._time = time = features.clock(state, player)
        estate = judge.estate(state, player)
        self._market = features.market(judge.box, state, estate)
        self._purse_now = judge.purse(player.treasures, self._market, time)
        self._kit_now = judge.hand(player.hand, time) + judge.ready(judge.effects(player.ready), time)
        self._per_elite = judge.per_elite(estate, time)
        self._raiders: dict[Kit, _Raider] = {}
        self._hauls: dict[Treasures, float] = {}
        self._clans: dict[tuple[Clan, int], float] = {}
        self._tokens: dict[HouseNumber, float] = {}
        self._guard_odds: list[tuple[int, float, float]] | None = None
        self._elite_odds: list[tuple[str, float]] | None = None

    def kit(
        self, hand: tuple[Card, ...], ready: tuple[str, ...], used: tuple[str, ...], approach: Approach
    ) -> Kit:
        return Kit(hand, refreshed(self._judge.effects(ready), self._judge.effects(used)), approach)

    def fight(self, spot: Spot, kit: Kit, guard: str, fighter: int) -> float:
        """Facing a guard's fighter, or having beaten the last."""
        prize = self._prize(guard)
        victories = [prize + self._choice(spot.won(), left) for left in self._beat(kit, guard, fighter)]
        if fighter == len(self._judge.box.defences["strength"][guard]):
            return victories[0]
        return max([self.give_up(spot, kit), *victories])

    def choice(self, spot: Spot, kit: Kit) -> float:
        """Between two fights."""
        return self._choice(spot, self._raider(kit))

    def banzai(self, spot: Spot, kit: Kit) -> float:
        return self._banzai(spot, self._raider(kit))

    def give_up(self, spot: Spot, kit: Kit) -> float:
        return self._salvage(spot) + self._raider(kit).value

    def go_home(self, loot: Treasures, kit: Kit) -> float:
        return self._haul(loot) + self._raider(kit).value

    def token(self, house: HouseNumber, clan: Clan, honor: int) -> float:
        old = self._state.houses[house]
        return self._clan_gain(old.clan, -old.honor) + self._clan_gain(clan, honor)

    def _choice(self, spot: Spot, raider: _Raider) -> float:
        if (value := spot.values.get(raider)) is None:
            as_is, swapped = spot.safe or self._safe(spot)
            value = raider.value + as_is
            hand, tiles = raider.kit.hand, raider.kit.tiles
            if swapped > as_is and "swap" in tiles:
                swapper = self._raider(Kit(hand, minus(tiles, "swap"), raider.kit.approach))
                value = max(value, swapped + swapper.value)
            if spot.guards > 0 and (spot.plain or spot.red) and (hand or "phantom" in tiles):
                value = max(value, self._banzai(spot, raider))
            spot.values[raider] = value
        return value

    def _banzai(self, spot: Spot, raider: _Raider) -> float:
        self._judge.effort += 1
        beaten = self._salvage(spot) + raider.value
        choice, quiet, gain = self._choice, spot.won(), 0.0
        if spot.plain:
            alarmed = spot.won(alarm=True)
            for quiet_odds, alarm_odds, winners in self._against_guards(raider):
                if_quiet = if_alarmed = beaten
                for winner in winners:
                    if_quiet = max(if_quiet, choice(quiet, winner))
                    if_alarmed = max(if_alarmed, choice(alarmed, winner))
                gain += quiet_odds * (if_quiet - beaten) + alarm_odds * (if_alarmed - beaten)
        else:
            for odds, prize, winners in self._against_elites(raider):
                gain += odds * max(0, prize + max([choice(quiet, winner) for winner in winners]) - beaten)
        return beaten + gain

    def _against_guards(self, raider: _Raider) -> list[tuple[float, float, list[_Raider]]]:
        if raider.against_guards is None:
            if self._guard_odds is None:
                self._guard_odds = self._count_guards()
            merged: dict[tuple[Kit, ...], tuple[float, float]] = {}
            for value, quiet, alarm in self._guard_odds:
                if kits := wins(raider.kit, value, value, self._attacks):
                    earlier = merged.get(kits, (0, 0))
                    merged[kits] = (earlier[0] + quiet, earlier[1] + alarm)
            raider.against_guards = [
                (quiet, alarm, [*map(self._raider, kits)]) for kits, (quiet, alarm) in merged.items()
            ]
        return raider.against_guards

    def _against_elites(self, raider: _Raider) -> list[tuple[float, float, list[_Raider]]]:
        if raider.against_elites is None:
            if self._elite_odds is None:
                self._elite_odds = self._odds(
                    "elites", self._state.elites_pile or self._state.elites_discards
                )
            raider.against_elites = [
                (odds, self._prize(elite), winners)
                for elite, odds in self._elite_odds
                if (winners := self._beat(raider.kit, elite, 0))
            ]
        return raider.against_elites

    def _count_guards(self) -> list[tuple[int, float, float]]:
        by_value: dict[int, list[float]] = {}
        for name, odds in self._odds("guards", self._state.guards_pile or self._state.guards_discards):
            guard = self._judge.box.guards[name]
            by_value.setdefault(guard.value, [0, 0])[guard.alarm] += odds
        return [(value, quiet, alarm) for value, (quiet, alarm) in by_value.items()]

    def _odds(self, name: PileName, pile: bytes) -> list[tuple[str, float]]:
        kinds = self._judge.box.decks[name].kinds
        return [(kinds[rank], count / len(pile)) for rank, count in Counter(pile).items()]

    def _beat(self, kit: Kit, guard: str, first_fighter: int) -> list[_Raider]:
        defences = self._judge.box.defences
        strength, stealth = defences["strength"][guard], defences["stealth"][guard]
        kits = [kit]
        for fighter in range(first_fighter, len(strength)):
            kits = [
                left
                for before in kits
                for left in wins(before, strength[fighter], stealth[fighter], self._attacks)
            ][: self._attacks]
        return [self._raider(kit) for kit in kits]

    def _prize(self, guard: str) -> float:
        elite = self._judge.box.elites.get(guard)
        return elite.honor + self._per_elite if elite else 0

    def _raider(self, kit: Kit) -> _Raider:
        if (raider := self._raiders.get(kit)) is None:
            value = self._judge.hand(kit.hand, self._time) + self._judge.ready(kit.tiles, self._time)
            raider = self._raiders[kit] = _Raider(kit, value - self._kit_now)
        return raider

    def _safe(self, spot: Spot) -> tuple[float, float]:
        as_is = swapped = self._haul(spot.loot)
        if not (spot.plain or spot.red):
            as_is = swapped = as_is + self._best_token(spot.house)
        elif spot.loot and self._judge.box.first_with("swap", self._player.ready + self._player.used):
            cheapest, dearest = min(spot.loot, key=_BY_WORTH), max(spot.plain + spot.red, key=_BY_WORTH)
            swapped = self._haul(plus(minus(spot.loot, cheapest), dearest))
        spot.safe = as_is, swapped
        return spot.safe

    def _salvage(self, spot: Spot) -> float:
        if spot.salvage is None:
            spot.salvage = max([self._haul((treasure,)) for treasure in spot.loot], default=0)
        return spot.salvage

    def _haul(self, loot: Treasures) -> float:
        if (value := self._hauls.get(loot)) is None:
            treasures = plus_all(self._player.treasures, loot)
            value = self._hauls[loot] = (
                self._judge.purse(treasures, self._market, self._time) - self._purse_now
            )
        return value

    def _best_token(self, house: HouseNumber) -> float:
        if house not in self._tokens:
            # A clan is best served by its highest token, and least by its lowest.
            by_clan = [list(same) for _, same in groupby(free_tokens(self._state, house), attrgetter("clan"))]
            tokens = [token for same in by_clan for token in (same[0], same[-1])]
            self._tokens[house] = max([self.token(house, token.clan, token.honor) for token in tokens])
        return self._tokens[house]

    def _clan_gain(self, clan: Clan, change: int) -> float:
        return self._clan_value(clan, change) - self._clan_value(clan, 0)

    def _clan_value(self, clan: Clan, change: int) -> float:
        if (value := self._clans.get((clan, change))) is None:
            honor = clan_honor(self._state, clan) + change
            value = self._clans[clan, change] = self._judge.clan(self._state, self._state.seat, clan, honor)
        return value
