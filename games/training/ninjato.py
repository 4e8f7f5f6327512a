"""Ninjato as numbers. Seats are counted from the viewer's, so a policy serves in any of them."""

from collections.abc import Iterator, Mapping
from itertools import permutations, product
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from games.ninjato import actions
from games.ninjato.actions import Action
from games.ninjato.attacks import winning
from games.ninjato.box import Box
from games.ninjato.components import (
    APPROACHES,
    CARDS,
    CLANS,
    DOJO_ROW,
    HAND_LIMIT,
    HOUSES,
    KICKER,
    MAX_SEATS,
    ROUNDS,
    SHURIKEN,
    TOKEN_HONORS,
    TREASURES,
    Phase,
)
from games.ninjato.edition import NinjatoEdition
from games.ninjato.payments import honors
from games.ninjato.view import HouseView, NinjatoView, PilesView, PlayerView, RaidView, ScoringView
from games.training.features import (
    one_hot,
    packed,
    packing_one_hot,
    packing_shares,
    remembered,
    share,
    shares,
    vector,
)

_MOST_TILES = 12
_MOST_PICKS = 4
_MOST_CARDS = HAND_LIMIT + 2
# These have no true limit, so the scale ends where a real game does not reach.
_MUCH_HONOR = 300
_MANY_RUMORS = 30
_MANY_TREASURES = dict.fromkeys(TREASURES, 12)
_MANY_DISGUISES = 3

_approach = packing_one_hot(APPROACHES)
_clan = packing_one_hot(CLANS)
_house_number = packing_one_hot(HOUSES)
_dojo_row = packing_shares(dict.fromkeys(CARDS, DOJO_ROW))
_hand = packing_shares(dict.fromkeys(CARDS, _MOST_CARDS))
_loot = packing_shares(_MANY_TREASURES)


def _copies(cards: Mapping[str, Any]) -> dict[str, int]:
    return {name: cards[name].copies for name in sorted(cards)}


class NinjatoLayout:
    def __init__(self, edition: NinjatoEdition) -> None:
        self._edition = edition
        self._box = Box(edition)
        dojo = {int(card): copies for card, copies in edition.dojo.items()}
        self._dojo = packing_shares({card: dojo.get(card, 0) for card in CARDS})
        self._treasures = packing_shares({kind: edition.treasures.get(kind, 0) for kind in TREASURES})
        self._guards = packing_shares(_copies(edition.guards))
        self._elites = packing_shares(_copies(edition.elites))
        self._skills = packing_shares(_copies(edition.skills))
        self._rumors = packing_shares(_copies(edition.rumors))
        self._envoys = packing_shares(dict.fromkeys(sorted(edition.envoys), 1))
        self._disguised = packing_shares(dict.fromkeys(sorted(edition.envoys), _MANY_DISGUISES))
        self._sentry = packing_one_hot(sorted(edition.guards))
        self._guard = packing_one_hot([*sorted(edition.guards), *sorted(edition.elites)])
        self._pile_sizes = {name: len(deck.full) for name, deck in sorted(self._box.decks.items())}
        self._piles, self._raid = remembered(self._pack_piles), remembered(self._pack_raid)
        self._scoring, self._house = remembered(self._pack_scoring), remembered(self._pack_house)
        self._player = remembered(self._pack_player)

    def actions(self) -> Iterator[Action]:
        yield from (actions.VisitDojo(), actions.DrawCard(), actions.GiveUp(), actions.Banzai())
        yield from (actions.Leave(), actions.SwitchApproach(), actions.Pass(), actions.TakeHonor())
        yield from map(actions.TakeCard, CARDS)
        yield from map(actions.DiscardCard, CARDS)
        yield from map(actions.KeepTreasure, TREASURES)
        yield from (actions.RaidHouse(house, approach) for house, approach in product(HOUSES, APPROACHES))
        yield from (actions.PlaceToken(clan, honor) for clan, honor in product(CLANS, TOKEN_HONORS))
        for give, take in permutations(TREASURES, 2):
            yield from (actions.SwapTreasure(give, take, red) for red in (False, True))
        for name, skill in self._edition.skills.items():
            yield actions.RefreshSkill(name)
            yield actions.LearnSkill(name, None)
            yield from (actions.LearnSkill(name, card) for card in CARDS if skill.cost in (card, "any"))
        for name, envoy in self._edition.envoys.items():
            yield actions.Disguise(name)
            yield from (actions.BribeEnvoy(name, pay) for pay in honors(envoy.cost))
        for name, rumor in self._edition.rumors.items():
            yield actions.TakeRumor(name)
            yield from (actions.SpreadRumor(name, pay) for pay in honors(rumor.cost))

        # With every card and tile in hand, against a guard whom anything beats.
        hand = tuple(sorted((*CARDS, *(KICKER,) * (HAND_LIMIT - 1))))
        copies_of = _copies(self._edition.skills)
        tiles = tuple(name for name, copies in copies_of.items() for _ in range(min(copies, _MOST_TILES)))
        yield from winning(self._box, hand, tiles, "strength", -1000)
        yield from winning(self._box, hand, tiles, "stealth", 1000)

    def features(self, view: NinjatoView, seat: int) -> NDArray[np.float32]:
        parts = [
            _moment(view.phase, view.round, view.picks_left),
            _dojo_row(view.dojo),
            self._skills(view.sensei),
            self._envoys(view.palace),
            self._rumors(view.pavilion),
            self._piles(view.piles),
            self._raid(view.raid),
            self._scoring(view.scoring),
            *map(self._house, view.houses),
        ]
        count = len(view.players)
        for other in (*range(seat, count), *range(seat)):
            block = _turn(other, view.active, view.order, view.dojo_stack) + self._player(view.players[other])
            parts.append(block)
        return vector([*parts, bytes(len(block) * (MAX_SEATS - count))])

    def _pack_piles(self, piles: PilesView) -> bytes:
        return (
            packed(*[share(getattr(piles, name).size, full) for name, full in self._pile_sizes.items()])
            + self._dojo(piles.dojo.discards)
            + self._treasures(piles.treasures.discards)
            + self._guards(piles.guards.discards)
            + self._elites(piles.elites.discards)
        )

    def _pack_raid(self, raid: RaidView | None) -> bytes:
        return (
            _house_number(raid and raid.house)
            + _approach(raid and raid.approach)
            + self._guard(raid and raid.guard)
            + packed(raid.fighter if raid else 0)
            + _loot(raid and raid.loot)
        )

    def _pack_scoring(self, scoring: ScoringView | None) -> bytes:
        scoring = scoring or ScoringView(disguised=(), clan=None, place=None, took_honor=())
        return (
            _clan(scoring.clan)
            + packed(*one_hot(scoring.place, (1, 2)), *shares(scoring.took_honor, dict.fromkeys(CLANS, 1)))
            + self._disguised(scoring.disguised)
        )

    def _pack_house(self, house: HouseView) -> bytes:
        return (
            _clan(house.clan)
            + packed(share(house.honor, max(TOKEN_HONORS)))
            + self._sentry(house.sentry)
            + _loot(house.plain)
            + _loot(house.red)
        )

    def _pack_player(self, player: PlayerView) -> bytes:
        return (
            packed(
                share(player.honor, _MUCH_HONOR),
                share(player.shuriken, SHURIKEN),
                share(player.hand_size, _MOST_CARDS),
                share(player.rumor_count, _MANY_RUMORS),
            )
            + _hand(player.hand)
            + _loot(player.treasures)
            + self._skills(tuple([tile.id for tile in player.skills]))
            + self._skills(tuple([tile.id for tile in player.skills if tile.ready]))
            + self._envoys(player.envoys)
            + self._rumors(player.rumors)
            + self._elites(player.elites)
        )


@remembered
def _moment(phase: Phase, round_: int, picks_left: int) -> bytes:
    return packed(
        *one_hot(phase, get_args(Phase)),
        *one_hot(round_, range(1, ROUNDS + 1)),
        share(picks_left, _MOST_PICKS),
    )


@remembered
def _turn(seat: int, active: int | None, order: tuple[int, ...], dojo_stack: tuple[int, ...]) -> bytes:
    """That the seat is in play, whether it is to act, and its places in the order and in the dojo's stack."""
    stacked = dojo_stack.index(seat) if seat in dojo_stack else None
    places = range(MAX_SEATS)
    return packed(1, seat == active, *one_hot(order.index(seat), places), *one_hot(stacked, places))
