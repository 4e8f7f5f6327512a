"""A state between turns as a position, in the layout of `fields`.

Each part of a row is made from as little of the state as it can be, and is remembered by that.
"""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from games.engine.piles import minus_all, plus_all
from games.ninjato.ai import features
from games.ninjato.ai.expert.fields import COLUMNS, EFFECTS, OFFSETS, TURNS, WIDTH
from games.ninjato.ai.kit import Kit, wins
from games.ninjato.box import Box
from games.ninjato.components import APPROACHES, CARDS, CLANS, RUMOR_KINDS, TREASURES, Card, Clan, Effect
from games.ninjato.payments import Treasures
from games.ninjato.state import Player, State

Encoded: TypeAlias = bytes
Names: TypeAlias = tuple[str, ...]

OVER = TURNS + 1
"""The stage after the last scoring. Any other stage is the number of turns left."""

_CLAN_NUMBERS = {clan: number for number, clan in enumerate(CLANS)}
_NEAR = 3
_TYPICAL_RUMOR = 6
# The network was trained with piles of at most these sizes, and would misread a larger count.
_MOST_RUMORS_OF_A_KIND = 6
_MOST_ENVOYS_OF_A_CLAN = 7
_MOST_GAIN = 200
"""Keeps what a rumor adds, and the honor for buying it, within a byte."""


class Following(NamedTuple):
    """A seat's envoys in one clan, and the disguises that they can wear."""

    influence: int
    oldest: int
    masked: int
    disguises: int


class Estate(NamedTuple):
    part: bytes
    score: int
    rumor_gains: tuple[int, ...]
    envoy_gain: int
    styles: frozenset[str]
    followings: tuple[Following, ...]


class Market(NamedTuple):
    """What one seat could buy. A cost is given by its number."""

    envoys: tuple[tuple[int, int, bool], ...]
    """The cost, the clan, and whether the envoy would win first place."""
    rumors: tuple[tuple[int, int, int], ...]
    """The cost, the kind, and what the rumor would add to the final score."""
    envoy_gain: int


class Means(NamedTuple):
    """What some treasures can pay, by the number of the cost."""

    part: bytes
    honors: bytes
    nearness: bytes
    """`_NEAR`, less the treasures that are lacking."""
    left: tuple[Treasures, ...]


def splice(position: Encoded, seat: int, name: str, part: bytes) -> Encoded:
    start = seat * WIDTH + OFFSETS[name]
    return position[:start] + part + position[start + len(part) :]


@cache
def hand(cards: tuple[Card, ...]) -> bytes:
    reaches = [round(20 * _reach(Kit(cards, (), approach))) for approach in APPROACHES]
    return bytes([*map(cards.count, CARDS), len(cards), *reaches, max(reaches)])


@cache
def _reach(kit: Kit) -> float:
    """How many guards in a row the kit can expect to beat."""
    total = 0.0
    for value in CARDS:
        for left in wins(kit, value, value, 1):
            total += 1 + _reach(left)
    return total / len(CARDS)


@lru_cache(maxsize=2048)
def ready(effects: tuple[Effect, ...]) -> bytes:
    usable: list[Effect] = [effect for effect in effects if effect != "disguise"]
    return bytes([*map(usable.count, EFFECTS), len(usable)])


@lru_cache(maxsize=2048)
def _time(
    round_number: int, shuriken: tuple[int, ...], order: tuple[int, ...], stack: tuple[int, ...]
) -> list[bytes]:
    """By seat."""
    next_order = [*stack, *(seat for seat in order if seat not in stack)]
    queue = sorted(order, key=lambda seat: -shuriken[seat]) if any(shuriken) else next_order
    parts = []
    for seat, left in enumerate(shuriken):
        time = features.clock_at(round_number, left)
        stage = time.turns if time.scorings else OVER
        tempo = (queue.index(seat), left - min(shuriken), next_order.index(seat), seat in stack)
        parts.append(bytes([stage, time.turns, left, *time[2:], *tempo, len(order) - 1]))
    return parts


class Encoder:
    def __init__(self, box: Box) -> None:
        self.box = box
        self._envoy_costs = list(dict.fromkeys(envoy.cost for envoy in box.envoys.values()))
        self._costs = list(
            dict.fromkeys([*self._envoy_costs, *(rumor.cost for rumor in box.rumors.values())])
        )
        self._clan_sizes = [sum(envoy.clan == clan for envoy in box.envoys.values()) for clan in CLANS]
        self._kind_of = {name: RUMOR_KINDS.index(rumor.kind) for name, rumor in box.rumors.items()}
        remember = lru_cache(maxsize=8192)
        self._means = remember(self._find_means)
        self._race = remember(self._find_race)
        briefly = lru_cache(maxsize=256)
        self._kinds = briefly(self._count_kinds)
        self._estate = briefly(self._find_estate)
        self._palace = briefly(self._find_palace)
        self._pavilion = briefly(self._find_pavilion)
        self._sensei = briefly(self._find_sensei)
        self.effects = briefly(self._find_effects)

    def position(self, state: State) -> Encoded:
        return self.with_markets(state)[0]

    def with_markets(self, state: State) -> tuple[Encoded, list[Market]]:
        """The position, and each seat's market, with which `purse` describes other treasures."""
        players = state.players
        # During a scoring the shuriken are back, though the round has not gone up yet.
        round_number = state.round + (state.scoring is not None)
        times = _time(round_number, tuple([p.shuriken for p in players]), state.order, state.dojo_stack)
        held = [self._kinds(player.rumors) for player in players]
        dishonored = sum([kinds[-1] > 0 for kinds in held])
        estates = [self._estate(p.ready + p.used, p.envoys, p.rumors, p.elites, dishonored) for p in players]
        in_pile = self._kinds(self.box.decks["rumors"].unpack(state.rumors_pile))
        unseen = bytes([min(count, _MOST_RUMORS_OF_A_KIND) for count in in_pile])
        honors = [0] * len(CLANS)
        for house in state.houses:
            honors[_CLAN_NUMBERS[house.clan]] += house.honor
        envoys, by_clan = self._palace(state.palace)
        races = [
            self._race(number, followings, by_clan[number])
            for number, followings in enumerate(zip(*[estate.followings for estate in estates], strict=True))
        ]
        parts: list[bytes] = []
        markets = []
        for seat, (player, estate) in enumerate(zip(players, estates, strict=True)):
            rumors, kinds, gains = self._pavilion(state.pavilion, estate.rumor_gains)
            offers = tuple([(cost, clan, age > races[clan][seat][1]) for cost, clan, age in envoys])
            markets.append(Market(offers, rumors, estate.envoy_gain))
            parts += (
                (player.honor + estate.score).to_bytes(2),
                times[seat],
                hand(player.hand),
                ready(self.effects(player.ready) if player.shuriken else ()),
                self.purse(player.treasures, markets[seat]),
                estate.part,
                *(kinds, unseen, gains, bytes([len(envoys)])),
                self._sensei(state.sensei if player.shuriken else (), estate.styles),
            )
            parts += [_clan(race[seat][0], honor) for race, honor in zip(races, honors, strict=True)]
        return b"".join(parts), markets

    def purse(self, treasures: Treasures, market: Market) -> bytes:
        part, honors, nearness, left = self._means(treasures)
        buy, near, buy_lead, buy_rumor = [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0, 0, 0]
        best_envoy = second_envoy = best_rumor = rumor_after = best_buy = 0
        first = None
        for offer in market.envoys:
            cost, clan, leads = offer
            if nearness[cost] > near[clan]:
                near[clan] = nearness[cost]
            if honor := honors[cost]:
                buy[clan] = max(buy[clan], honor)
                buy_lead[clan] |= leads
                if honor > best_envoy:
                    best_envoy, first = honor, offer
        after = honors
        if first:
            rest = left[first[0]]
            after = self._means(rest).honors
            second_envoy = max([after[offer[0]] for offer in market.envoys if offer != first], default=0)
            best_buy = best_envoy + market.envoy_gain - len(treasures) + len(rest)
        for cost, kind, gain in market.rumors:
            if honor := honors[cost]:
                profit = honor + gain - len(self._costs[cost])
                if profit > buy_rumor[kind]:
                    buy_rumor[kind] = profit
                    best_rumor = max(best_rumor, profit)
                if first and after[cost]:
                    rumor_after = max(rumor_after, profit)
        best = (best_envoy, second_envoy, best_rumor, rumor_after, max(best_buy, best_rumor))
        return part + bytes([*buy, *near, *buy_lead, *buy_rumor, *best])

    def _find_means(self, treasures: Treasures) -> Means:
        counts = [*map(treasures.count, TREASURES)]
        payments = [features.best_payment(cost, treasures) for cost in self._costs]
        honors = bytes([honor for honor, _ in payments])
        helped = [plus_all(treasures, ("gold",) * gold) for gold in range(_NEAR)]
        nearness = [
            _NEAR if honor else sum([features.best_payment(cost, purse)[0] > 0 for purse in helped])
            for cost, honor in zip(self._envoy_costs, honors, strict=False)
        ]
        plain, met = counts[:-1], honors[: len(self._envoy_costs)]
        dearest = max(met, default=0)
        spread = (len(plain) - plain.count(0), max(0, max(plain) - 1), len(met) - met.count(0), dearest)
        left = tuple([minus_all(treasures, pay) if pay else treasures for _, pay in payments])
        return Means(bytes([*counts, len(treasures), *spread]), honors, bytes(nearness), left)

    def _find_effects(self, tiles: Names) -> tuple[Effect, ...]:
        return tuple(sorted([self.box.effects[tile] for tile in tiles]))

    def _count_kinds(self, rumors: Names) -> tuple[int, ...]:
        kinds = [self._kind_of[rumor] for rumor in rumors]
        return tuple(map(kinds.count, range(len(RUMOR_KINDS))))

    def _find_estate(self, tiles: Names, envoys: Names, rumors: Names, elites: Names, holders: int) -> Estate:
        box, effects, held = self.box, self.effects(tiles), self._kinds(rumors)
        worth = features.estate(
            box, Player(ready=tiles, envoys=envoys, rumors=rumors, elites=elites), holders
        )
        gains = tuple([min(worth.rumor_gains[kind], _MOST_GAIN) for kind in RUMOR_KINDS])
        styles = frozenset([box.skills[tile].style for tile in tiles])
        followings = [Following(0, 0, 0, 0)] * len(CLANS)
        for name in envoys:
            envoy = box.envoys[name]
            influence, oldest, masked, _ = followings[_CLAN_NUMBERS[envoy.clan]]
            masked += envoy.mask
            followings[_CLAN_NUMBERS[envoy.clan]] = Following(
                influence + 1, max(oldest, envoy.age), masked, effects.count("disguise") if masked else 0
            )
        sizes = (len(tiles), len(styles), len(elites), len(envoys))
        part = [*map(effects.count, EFFECTS), *sizes, *held, *gains, len(rumors), holders - (held[-1] > 0)]
        return Estate(bytes(part), worth.score, gains, worth.envoy_gain, styles, tuple(followings))

    def _find_palace(self, palace: Names) -> tuple[list[tuple[int, int, int]], list[tuple[int, int, int]]]:
        """Each envoy's cost, clan and age; and by clan its envoys, those with masks, and the greatest age."""
        envoys, by_clan = [], [(0, 0, 0)] * len(CLANS)
        for name in palace:
            envoy = self.box.envoys[name]
            clan = _CLAN_NUMBERS[envoy.clan]
            envoys.append((self._costs.index(envoy.cost), clan, envoy.age))
            count, masked, oldest = by_clan[clan]
            by_clan[clan] = (count + 1, masked + envoy.mask, max(oldest, envoy.age))
        return envoys, by_clan

    def _find_pavilion(
        self, pavilion: Names, gains: tuple[int, ...]
    ) -> tuple[tuple[tuple[int, int, int], ...], bytes, bytes]:
        """The rumors as a market has them, how many there are of each kind, and the best gains."""
        costs = [self._costs.index(self.box.rumors[name].cost) for name in pavilion]
        kinds = [self._kind_of[name] for name in pavilion]
        rumors = tuple([(cost, kind, gains[kind]) for cost, kind in zip(costs, kinds, strict=True)])
        best = [*sorted([gains[kind] for kind in kinds], reverse=True), 0, 0, 0][:3]
        return rumors, bytes(self._kinds(pavilion)), bytes([*best, len(pavilion)])

    def _find_sensei(self, tiles: Names, styles: frozenset[str]) -> bytes:
        """By effect: 1 if it is taught, and 2 if for nothing."""
        taught = dict.fromkeys(EFFECTS, 0)
        free = [self.box.skills[tile].style in styles for tile in tiles]
        for tile, is_free in zip(tiles, free, strict=True):
            taught[self.box.effects[tile]] = 1 + is_free
        return bytes([*taught.values(), sum(free)])

    def _find_race(
        self, clan: int, followings: tuple[Following, ...], offered: tuple[int, int, int]
    ) -> list[tuple[bytes, float]]:
        """By seat: its place in the clan as `_clan` takes it, and the age that would win it first place."""
        unseen = self._clan_sizes[clan] - offered[0] - sum([each.influence for each in followings])
        places = []
        for seat, own in enumerate(followings):
            rivals = followings[:seat] + followings[seat + 1 :]
            best = max(rivals)
            above = sum([rival > own for rival in rivals])
            first, second = own.influence > 0 and above == 0, own.influence > 0 and above == 1
            lead = own.influence - best.influence if first else 0
            gap = 0 if first else best.influence - own.influence + (best.oldest >= own.oldest)
            disguised = [(each.influence + each.disguises, each.oldest) for each in (own, *rivals)]
            wins_disguised = own.influence > 0 and disguised[0] == max(disguised)
            needed_age = 0 if gap == 1 else float("inf")
            if gap == 2 and best.influence == own.influence + 1:
                needed_age = best.oldest
            part = (
                *(own.influence, best.influence, first, second, lead, gap, own.masked, own.disguises),
                *(wins_disguised, *offered[:2], offered[2] > needed_age, min(unseen, _MOST_ENVOYS_OF_A_CLAN)),
            )
            places.append((bytes(part), needed_age))
        return places


@lru_cache(maxsize=8192)
def _clan(place: bytes, honor: int) -> bytes:
    _, _, first, second, lead, gap, _, disguises, wins_disguised, *_ = place
    # First place can take a rumor instead of little honor, and second place gets what is left.
    claims = (first, wins_disguised, first and lead + disguises >= 2, gap == 1)
    prizes = [claim * max(honor, _TYPICAL_RUMOR) for claim in claims]
    return bytes([honor, *place, *prizes, second * min(honor, _TYPICAL_RUMOR)])


def with_clan_honor(position: Encoded, clan: Clan, honor: int) -> Encoded:
    """The position if the clan's tokens added up to `honor`."""
    start, end = COLUMNS[f"{clan}.influence"], COLUMNS[f"{clan}.first_prize"]
    for seat, row in enumerate(range(0, len(position), WIDTH)):
        position = splice(position, seat, clan, _clan(position[row + start : row + end], honor))
    return position
