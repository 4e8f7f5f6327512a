"""Ninjato as numbers. Seats are counted from the viewer's, so a policy serves in any of them."""

from collections.abc import Iterator, Mapping
from itertools import permutations, product
from typing import Any, get_args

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
from games.ninjato.view import HouseView, NinjatoView, PlayerView, RaidView, ScoringView
from games.training.features import one_hot, share, shares

_MOST_TILES = 12
_MOST_PICKS = 4
_MOST_CARDS = HAND_LIMIT + 2
# These have no true limit, so the scale ends where a real game does not reach.
_MUCH_HONOR = 300
_MANY_RUMORS = 30
_MANY_TREASURES = dict.fromkeys(TREASURES, 12)
_MANY_DISGUISES = 3


def _copies(cards: Mapping[str, Any]) -> dict[str, int]:
    return {name: cards[name].copies for name in sorted(cards)}


class NinjatoLayout:
    def __init__(self, edition: NinjatoEdition) -> None:
        self._edition = edition
        self._box = Box(edition)
        dojo = {int(card): copies for card, copies in edition.dojo.items()}
        self._dojo = {card: dojo.get(card, 0) for card in CARDS}
        self._treasures = {kind: edition.treasures.get(kind, 0) for kind in TREASURES}
        self._guards = _copies(edition.guards)
        self._elites = _copies(edition.elites)
        self._skills = _copies(edition.skills)
        self._rumors = _copies(edition.rumors)
        self._envoys = dict.fromkeys(sorted(edition.envoys), 1)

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
        tiles = tuple(name for name, copies in self._skills.items() for _ in range(min(copies, _MOST_TILES)))
        yield from winning(self._box, hand, tiles, "strength", -1000)
        yield from winning(self._box, hand, tiles, "stealth", 1000)

    def features(self, view: NinjatoView, seat: int) -> list[float]:
        numbers = [
            *one_hot(view.phase, get_args(Phase)),
            *one_hot(view.round, range(1, ROUNDS + 1)),
            share(view.picks_left, _MOST_PICKS),
            *shares(view.dojo, dict.fromkeys(CARDS, DOJO_ROW)),
            *shares(view.sensei, self._skills),
            *shares(view.palace, self._envoys),
            *shares(view.pavilion, self._rumors),
            *self._piles(view),
            *self._raid(view.raid),
            *self._scoring(view.scoring),
        ]
        for house in view.houses:
            numbers += self._house(house)
        count = len(view.players)
        for other in ((seat + offset) % count for offset in range(count)):
            stacked = view.dojo_stack.index(other) if other in view.dojo_stack else None
            block = [
                1.0,
                float(other == view.active),
                *one_hot(view.order.index(other), range(MAX_SEATS)),
                *one_hot(stacked, range(MAX_SEATS)),
                *self._player(view.players[other]),
            ]
            numbers += block
        return numbers + [0.0] * len(block) * (MAX_SEATS - count)

    def _piles(self, view: NinjatoView) -> list[float]:
        piles = view.piles
        return [
            *(
                share(getattr(piles, name).size, len(self._box.decks[name].full))
                for name in sorted(self._box.decks)
            ),
            *shares(piles.dojo.discards, self._dojo),
            *shares(piles.treasures.discards, self._treasures),
            *shares(piles.guards.discards, self._guards),
            *shares(piles.elites.discards, self._elites),
        ]

    def _raid(self, raid: RaidView | None) -> list[float]:
        return [
            *one_hot(raid and raid.house, HOUSES),
            *one_hot(raid and raid.approach, APPROACHES),
            *one_hot(raid and raid.guard, (*self._guards, *self._elites)),
            float(raid.fighter if raid else 0),
            *shares(raid.loot if raid else None, _MANY_TREASURES),
        ]

    def _scoring(self, scoring: ScoringView | None) -> list[float]:
        scoring = scoring or ScoringView(disguised=(), clan=None, place=None, took_honor=())
        return [
            *one_hot(scoring.clan, CLANS),
            *one_hot(scoring.place, (1, 2)),
            *shares(scoring.took_honor, dict.fromkeys(CLANS, 1)),
            *shares(scoring.disguised, dict.fromkeys(self._envoys, _MANY_DISGUISES)),
        ]

    def _house(self, house: HouseView) -> list[float]:
        return [
            *one_hot(house.clan, CLANS),
            share(house.honor, max(TOKEN_HONORS)),
            *one_hot(house.sentry, self._guards),
            *shares(house.plain, _MANY_TREASURES),
            *shares(house.red, _MANY_TREASURES),
        ]

    def _player(self, player: PlayerView) -> list[float]:
        return [
            share(player.honor, _MUCH_HONOR),
            share(player.shuriken, SHURIKEN),
            share(player.hand_size, _MOST_CARDS),
            share(player.rumor_count, _MANY_RUMORS),
            *shares(player.hand, dict.fromkeys(CARDS, _MOST_CARDS)),
            *shares(player.treasures, _MANY_TREASURES),
            *shares([tile.id for tile in player.skills], self._skills),
            *shares([tile.id for tile in player.skills if tile.ready], self._skills),
            *shares(player.envoys, self._envoys),
            *shares(player.rumors, self._rumors),
            *shares(player.elites, self._elites),
        ]
