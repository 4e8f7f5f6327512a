"""Filling the houses and the face-up rows from the piles."""

from games.ninjato.box import Box
from games.ninjato.components import (
    COURT_ROW,
    DOJO_ROW,
    HOUSE_TREASURES,
    HOUSES,
    LAST_SKILL_ROUND,
    ROUNDS,
    HouseNumber,
)
from games.ninjato.draws import GameStep, draw
from games.ninjato.facts import (
    CardsOffered,
    EnvoysOffered,
    HouseStocked,
    RumorsOffered,
    SentryPosted,
    SkillsOffered,
)


def stock_house(box: Box, move: GameStep, number: HouseNumber, count: int) -> None:
    if treasures := draw(box, move, "treasures", count):
        move.emit(HouseStocked(number, treasures))


def fill_houses(box: Box, move: GameStep) -> None:
    for number, house in zip(HOUSES, move.state.houses, strict=True):
        if not (house.plain or house.red):
            if house.sentry is None:
                move.emit(SentryPosted(number, *draw(box, move, "guards", 1)))
            stock_house(box, move, number, HOUSE_TREASURES)


def fill_dojo(box: Box, move: GameStep) -> None:
    if cards := draw(box, move, "dojo", DOJO_ROW - len(move.state.dojo)):
        move.emit(CardsOffered(cards))


def renew_sensei(box: Box, move: GameStep, coming_round: int) -> None:
    if coming_round <= LAST_SKILL_ROUND:
        tiles = draw(box, move, "skills", len(move.state.players))
    else:
        tiles = draw(box, move, "disguises", 1 if coming_round <= ROUNDS else 0)
    if tiles or move.state.sensei:
        move.emit(SkillsOffered(tiles, move.state.sensei))


def fill_palace(box: Box, move: GameStep) -> None:
    if envoys := draw(box, move, "envoys", COURT_ROW - len(move.state.palace)):
        move.emit(EnvoysOffered(envoys))


def fill_pavilion(box: Box, move: GameStep) -> None:
    if rumors := draw(box, move, "rumors", COURT_ROW - len(move.state.pavilion)):
        move.emit(RumorsOffered(rumors))
