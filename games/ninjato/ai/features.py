"""What a position is judged by. Each group describes one part of a seat's prospects in numbers."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games.engine.piles import minus_all, plus
from games.ninjato.box import Box
from games.ninjato.clans import standings
from games.ninjato.components import ROUNDS, SCORING_ROUNDS, SHURIKEN, Card, Clan, Effect, RumorKind
from games.ninjato.ending import dishonor_each, multiplier
from games.ninjato.payments import Cost, Treasures, affordable, honors
from games.ninjato.state import Player, State

Features: TypeAlias = Sequence[float]

# Strength and stealth mirror each other, so mirrored cards and tiles share a feature.
_SINGLE_EFFECTS: tuple[Effect, ...] = ("nudge", "phantom", "switch", "swap", "refresh", "disguise")
_CLAN = ("first", "first_honor", "second", "second_low_honor", "second_honor", "safe", "close", "climb")

NAMES: dict[str, tuple[str, ...]] = {
    "hand": ("one_or_five", "two_or_four", "three", "over_2", "over_4", "lopsided", "sure_win"),
    "ready": ("fighting", "phantom", "swap"),
    "purse": (
        *("fan", "scroll", "vase", "jade", "gold", "over_3", "over_6", "over_9", "kinds", "alike"),
        *("best_buy", "best_envoy", "second_envoy", "envoy_one_short", "best_rumor"),
    ),
    "estate": (
        *("shift_by_two", "set_start", *_SINGLE_EFFECTS),
        *("styles", "tiles_over_2", "elites", "envoys", "masked_with_disguise"),
        *("warrior", "master", "courtier", "legend", "dishonor", "dishonor_score", "nearly_a_set"),
    ),
    "tempo": ("turns", "extra_turn", "goes_first"),
    "next_scoring": _CLAN,
    "later_scorings": _CLAN,
}
"""By group: the names of its features, in the order in which its function gives them."""


class Clock(NamedTuple):
    """How much of the game a seat has left."""

    shuriken: int
    turns: int
    turns_to_scoring: int
    scorings: int


def clock(state: State, player: Player) -> Clock:
    # During a scoring the shuriken are back, though the round has not gone up yet.
    return clock_at(state.round + (state.scoring is not None), player.shuriken)


@cache
def clock_at(round_number: int, shuriken: int) -> Clock:
    ahead = [number for number in SCORING_ROUNDS if number >= round_number]
    if not ahead:
        return Clock(0, 0, 0, 0)
    turns = shuriken + SHURIKEN * (ROUNDS - round_number)
    return Clock(shuriken, turns, shuriken + SHURIKEN * (ahead[0] - round_number), len(ahead))


@cache
def hand(cards: tuple[Card, ...]) -> Features:
    one, two, three, four, five = (cards.count(card) for card in (1, 2, 3, 4, 5))
    lopsided = max(2 * five + four, 2 * one + two) / 2
    size = len(cards)
    return one + five, two + four, three, max(0, size - 2), max(0, size - 4), lopsided, min(three, one + five)


@lru_cache(maxsize=2048)
def ready(effects: tuple[Effect, ...]) -> Features:
    """The tiles that a seat can still use in this round."""
    phantoms, swaps = effects.count("phantom"), effects.count("swap")
    return len(effects) - phantoms - swaps - effects.count("disguise"), phantoms, swaps


class Market(Struct, frozen=True, gc=False, cache_hash=True):
    """The costs on offer, with what each card would add to one seat's final score as things stand."""

    envoys: tuple[Cost, ...]
    envoy_gain: int
    rumors: tuple[tuple[Cost, int], ...]


@lru_cache(maxsize=4096)
def purse(treasures: Treasures, market: Market) -> Features:
    fan, scroll, vase, jade, gold = map(treasures.count, ("fan", "scroll", "vase", "jade", "gold"))
    size = len(treasures)
    best_envoy, pay, cost = _best_envoy(market.envoys, treasures)
    second_envoy = 0
    if pay and size > len(pay):
        others = list(market.envoys)
        others.remove(cost)
        second_envoy = _best_envoy(others, minus_all(treasures, pay))[0]
    one_short = _best_envoy(market.envoys, plus(treasures, "gold"))[0] - best_envoy
    best_rumor = 0
    for rumor_cost, gain in market.rumors:
        honor, rumor_pay = best_payment(rumor_cost, treasures)
        if rumor_pay:
            best_rumor = max(best_rumor, honor + gain - len(rumor_pay))
    best_buy = max(best_rumor, best_envoy + market.envoy_gain - len(pay) if pay else 0)
    return (
        *(fan, scroll, vase, jade, gold, max(0, size - 3), max(0, size - 6), max(0, size - 9)),
        (fan > 0) + (scroll > 0) + (vase > 0) + (jade > 0),
        min(3, max(1, scroll, vase, jade)) - 1,
        *(best_buy, best_envoy, second_envoy, one_short, best_rumor),
    )


def _best_envoy(costs: Sequence[Cost], treasures: Treasures) -> tuple[int, Treasures, Cost]:
    best: tuple[int, Treasures, Cost] = (0, (), ())
    for cost in costs:
        if len(cost) <= len(treasures):
            honor, pay = best_payment(cost, treasures)
            if honor > best[0]:
                best = (honor, pay, cost)
    return best


@lru_cache(maxsize=16_384)
def best_payment(cost: Cost, treasures: Treasures) -> tuple[int, Treasures]:
    """The payment that brings the most honor, and among those spends the least gold."""
    worth = honors(cost)
    pay = max(affordable(cost, treasures), key=lambda pay: (worth[pay], -pay.count("gold")), default=())
    return worth.get(pay, 0), pay


class Estate(NamedTuple):
    """A seat's tiles, envoys, elites and rumors."""

    score: int
    """What they would add if the game ended now."""
    features: Features
    elite_gain: int
    envoy_gain: int
    rumor_gains: dict[RumorKind, int]


def dishonored(box: Box, state: State) -> int:
    """The number of seats that hold a dishonor rumor."""
    rumors = box.rumors
    return sum(["dishonor" in [rumors[name].kind for name in player.rumors] for player in state.players])


def estate(box: Box, player: Player, dishonored_seats: int) -> Estate:
    tiles = [box.skills[tile] for tile in player.ready + player.used]
    effects = [tile.effect for tile in tiles]
    kinds = [box.rumors[rumor].kind for rumor in player.rumors]
    legends, dishonors = kinds.count("legend"), kinds.count("dishonor")
    counted: dict[RumorKind, int] = {
        "warrior": len(player.elites),
        "master": len(tiles),
        "courtier": len(player.envoys),
        "legend": len(kinds) - legends,
    }
    dishonor_score = dishonors * dishonor_each(dishonored_seats)
    score = dishonor_score + sum([box.elites[elite].honor for elite in player.elites])
    gains: dict[RumorKind, int] = {
        "dishonor": dishonor_each(dishonored_seats + (not dishonors)) + multiplier(legends)
    }
    multipliers = []
    nearly_a_set = 0
    for kind, count in counted.items():
        held = kinds.count(kind)
        multipliers.append(multiplier(held))
        score += multiplier(held) * count
        nearly_a_set += count * (held % 3 == 2)
        gains[kind] = (multiplier(held + 1) - multiplier(held)) * count
        gains[kind] += 0 if kind == "legend" else multiplier(legends)
    can_disguise = "disguise" in effects and any(box.envoys[envoy].mask for envoy in player.envoys)
    features = (
        effects.count("plus_two") + effects.count("minus_two"),
        effects.count("set_six") + effects.count("set_zero"),
        *map(effects.count, _SINGLE_EFFECTS),
        len({tile.style for tile in tiles}),
        max(0, len(tiles) - 2),
        *(len(player.elites), len(player.envoys), can_disguise),
        *(*multipliers, dishonors, dishonor_score, nearly_a_set),
    )
    return Estate(
        score, features, multiplier(kinds.count("warrior")), multiplier(kinds.count("courtier")), gains
    )


def market(box: Box, state: State, buyer: Estate) -> Market:
    rumors = [box.rumors[name] for name in state.pavilion]
    return Market(
        tuple([box.envoys[name].cost for name in state.palace]),
        buyer.envoy_gain,
        tuple([(rumor.cost, buyer.rumor_gains[rumor.kind]) for rumor in rumors]),
    )


def tempo(state: State, seat: int, time: Clock) -> Features:
    extra_turn = state.players[seat].shuriken - min([player.shuriken for player in state.players])
    first = (state.dojo_stack or state.order)[0] == seat
    return 1, extra_turn, first / (1 + time.shuriken)


class Foothold(Struct, frozen=True, gc=False):
    """A seat's place in one clan."""

    place: int
    """From 1, or 0 without influence."""
    lead: int
    """Influence over the seat below."""
    gap: int
    """Envoys or disguises needed to pass the seat above."""
    disguises: int


def footholds(box: Box, state: State, clan: Clan) -> list[Foothold]:
    """By seat."""
    rows = standings(box, replace(state, scoring=None) if state.scoring else state, clan)
    holds = [Foothold(0, 0, 0, 0)] * len(state.players)
    for index, (influence, age, seat) in enumerate(rows):
        lead = influence - (rows[index + 1][0] if index + 1 < len(rows) else 0)
        gap = rows[index - 1][0] - influence + (rows[index - 1][1] > age) if index else 0
        player = state.players[seat]
        disguises = sum([box.effects[tile] == "disguise" for tile in player.ready + player.used])
        if disguises and not any(box.envoys[e].mask and box.envoys[e].clan == clan for e in player.envoys):
            disguises = 0
        holds[seat] = Foothold(index + 1, lead, gap, disguises)
    return holds


@lru_cache(maxsize=4096)
def clan(hold: Foothold, honor: int) -> Features:
    # First place can take a rumor instead of little honor, and second place gets what is left.
    prize = max(honor, 6)
    first, second = hold.place == 1, hold.place == 2
    return (
        *(first, first * prize, second, second * min(honor, 8), second * honor),
        prize * (first and hold.lead + hold.disguises >= 2),
        prize * (hold.gap == 1),
        prize * (0 < hold.gap <= hold.disguises),
    )
