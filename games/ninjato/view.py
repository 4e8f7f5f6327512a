"""What a viewer is shown. The docstrings are the descriptions in the API's schemas."""

from typing import Any

from msgspec import Struct

from games.engine.rules import Viewer
from games.ninjato.box import Box
from games.ninjato.components import (
    Approach,
    Card,
    Clan,
    HouseNumber,
    Phase,
    PileName,
    Place,
    TokenHonor,
    Treasure,
)
from games.ninjato.state import Player, State


class _Shown(Struct, frozen=True, gc=False):
    pass


class SkillTile(_Shown, frozen=True):
    """A tile that a seat has learned. One that is not `ready` has been used."""

    id: str
    ready: bool


class PlayerView(_Shown, frozen=True):
    """A seat's belongings. `hand` and `rumors` are null for other viewers until the game is over."""

    honor: int
    shuriken: int
    hand: tuple[Card, ...] | None
    hand_size: int
    treasures: tuple[Treasure, ...]
    skills: tuple[SkillTile, ...]
    envoys: tuple[str, ...]
    rumors: tuple[str, ...] | None
    rumor_count: int
    elites: tuple[str, ...]


class HouseView(_Shown, frozen=True):
    """A house: its clan's token, its sentry, and its treasures by the side that they show."""

    clan: Clan
    honor: TokenHonor
    sentry: str | None
    plain: tuple[Treasure, ...]
    red: tuple[Treasure, ...]


class RaidView(_Shown, frozen=True):
    """The raid in progress. `guard` is the id faced in a fight, and `fighter` counts an elite's from 0."""

    house: HouseNumber
    approach: Approach
    loot: tuple[Treasure, ...]
    guard: str | None
    fighter: int


class ScoringView(_Shown, frozen=True):
    """The scoring in progress: an envoy per disguise, the reward being picked, and clans already paid."""

    disguised: tuple[str, ...]
    clan: Clan | None
    place: Place | None
    took_honor: tuple[Clan, ...]


class DojoPileView(_Shown, frozen=True):
    """The number of dojo cards left to draw, and those discarded."""

    size: int
    discards: tuple[Card, ...]


class PileView(_Shown, frozen=True):
    """The number of cards left to draw from a pile, and its discards if it keeps any."""

    size: int
    discards: tuple[str, ...]


class PilesView(_Shown, frozen=True):
    """The eight piles."""

    dojo: DojoPileView
    treasures: PileView
    guards: PileView
    elites: PileView
    skills: PileView
    disguises: PileView
    envoys: PileView
    rumors: PileView


class NinjatoView(_Shown, frozen=True):
    """A game of Ninjato as one viewer may know it."""

    phase: Phase
    active: int | None
    round: int
    order: tuple[int, ...]
    dojo_stack: tuple[int, ...]
    players: tuple[PlayerView, ...]
    houses: tuple[HouseView, ...]
    dojo: tuple[Card, ...]
    sensei: tuple[str, ...]
    palace: tuple[str, ...]
    pavilion: tuple[str, ...]
    picks_left: int
    raid: RaidView | None
    scoring: ScoringView | None
    piles: PilesView


def view(box: Box, state: State, viewer: Viewer) -> NinjatoView:
    over = state.phase == "over"
    raid, scoring = state.raid, state.scoring

    def discards(name: PileName, packed: bytes) -> tuple[Any, ...]:
        return box.decks[name].unpack(packed)

    return NinjatoView(
        phase=state.phase,
        active=None if over else state.seat,
        round=state.round,
        order=state.order,
        dojo_stack=state.dojo_stack,
        players=tuple(
            [_player(player, over or viewer in (seat, "all")) for seat, player in enumerate(state.players)]
        ),
        houses=tuple(
            [
                HouseView(house.clan, house.honor, house.sentry, house.plain, house.red)
                for house in state.houses
            ]
        ),
        dojo=state.dojo,
        sensei=state.sensei,
        palace=state.palace,
        pavilion=state.pavilion,
        picks_left=state.picks_left,
        raid=RaidView(raid.house, raid.approach, raid.loot, raid.guard, raid.fighter) if raid else None,
        scoring=(
            ScoringView(scoring.disguised, scoring.clan, scoring.place, scoring.took_honor)
            if scoring
            else None
        ),
        piles=PilesView(
            dojo=DojoPileView(len(state.dojo_pile), discards("dojo", state.dojo_discards)),
            treasures=PileView(len(state.treasures_pile), discards("treasures", state.treasures_discards)),
            guards=PileView(len(state.guards_pile), discards("guards", state.guards_discards)),
            elites=PileView(len(state.elites_pile), discards("elites", state.elites_discards)),
            skills=PileView(len(state.skills_pile), ()),
            disguises=PileView(len(state.disguises_pile), ()),
            envoys=PileView(len(state.envoys_pile), ()),
            rumors=PileView(len(state.rumors_pile), ()),
        ),
    )


def _player(player: Player, open_handed: bool) -> PlayerView:
    tiles = [(tile, False) for tile in player.used] + [(tile, True) for tile in player.ready]
    return PlayerView(
        honor=player.honor,
        shuriken=player.shuriken,
        hand=player.hand if open_handed else None,
        hand_size=len(player.hand),
        treasures=player.treasures,
        skills=tuple([SkillTile(*tile) for tile in sorted(tiles)]),
        envoys=player.envoys,
        rumors=player.rumors if open_handed else None,
        rumor_count=len(player.rumors),
        elites=player.elites,
    )
