"""A raid on a house: its fights, the choice to go on, and how it ends."""

from collections.abc import Sequence

from games.engine.piles import minus
from games.ninjato import attacks, facts, raid_skills, supply
from games.ninjato.actions import (
    Action,
    Attack,
    Banzai,
    GiveUp,
    KeepTreasure,
    Leave,
    PlaceToken,
    RaidHouse,
)
from games.ninjato.box import Box
from games.ninjato.components import APPROACHES, CLANS, HOUSES, TOKEN_HONORS, WORTH, HouseNumber, Treasure
from games.ninjato.draws import GameStep, ask, draw
from games.ninjato.state import State, raid_of
from games.ninjato.turns import end_turn

GIVE_UP = GiveUp()
LEAVE = Leave()
BANZAI = Banzai()

_ENTRIES = [[RaidHouse(number, approach) for approach in APPROACHES] for number in HOUSES]
_TOKENS = [PlaceToken(clan, honor) for clan in CLANS for honor in TOKEN_HONORS]


def entries(state: State) -> list[Action]:
    actions: list[Action] = []
    for number, house in enumerate(state.houses):
        if house.plain or house.red:
            actions += _ENTRIES[number]
    return actions


def fight_choices(box: Box, state: State) -> Sequence[Action]:
    raid, player = raid_of(state), state.players[state.seat]
    assert raid.guard is not None
    value = box.defences[raid.approach][raid.guard][raid.fighter]
    wins = attacks.winning(box, player.hand, player.ready, raid.approach, value)
    return [*wins, GIVE_UP, *raid_skills.uses(box, state)]


def banzai_choices(box: Box, state: State) -> Sequence[Action]:
    if state.houses[raid_of(state).house].plain:
        callable_guards = state.guards_pile or state.guards_discards
    else:
        callable_guards = state.elites_pile or state.elites_discards
    uses = raid_skills.uses(box, state)
    return [LEAVE, BANZAI, *uses] if callable_guards else [LEAVE, *uses]


def keep_choices(box: Box, state: State) -> Sequence[Action]:
    return [*map(KeepTreasure, dict.fromkeys(raid_of(state).loot)), *raid_skills.uses(box, state)]


def token_choices(box: Box, state: State) -> Sequence[Action]:
    return free_tokens(state, raid_of(state).house)


def free_tokens(state: State, number: HouseNumber) -> list[PlaceToken]:
    old_clan = state.houses[number].clan
    placed = [(house.clan, house.honor) for house in state.houses]
    return [token for token in _TOKENS if token.clan != old_clan and (token.clan, token.honor) not in placed]


def enter(box: Box, move: GameStep, action: RaidHouse) -> None:
    seat, sentry = move.state.seat, move.state.houses[action.house].sentry
    assert sentry is not None
    move.emit(facts.RaidBegan(seat, action.house, action.approach, sentry))
    ask(move, seat, "fight")


def attack(box: Box, move: GameStep, action: Attack) -> None:
    seat, raid = move.state.seat, raid_of(move.state)
    assert raid.guard is not None
    approach, card, kickers, skills = raid.approach, action.card, action.kickers, action.skills
    technique = attacks.technique(approach, map(box.effects.__getitem__, skills))
    spent, total = technique.spent(card, kickers), technique.total(approach, card, kickers)
    values = box.defences[approach][raid.guard]
    move.emit(facts.Attacked(seat, approach, card, kickers, skills, spent, total, values[raid.fighter]))
    if raid.fighter + 1 < len(values):
        move.emit(facts.FighterFaced(seat, raid.guard, raid.fighter + 1))
        return
    if raid.guard in box.elites:
        move.emit(facts.GuardBeaten(seat, raid.guard, "kept"))
    else:
        # Only the first fight, against the sentry, is fought without loot.
        move.emit(facts.GuardBeaten(seat, raid.guard, "discarded" if raid.loot else "stays"))
    _loot(move)


def _loot(move: GameStep) -> None:
    seat, number = move.state.seat, raid_of(move.state).house
    house = move.state.houses[number]
    cheapest = min(house.plain or house.red, key=WORTH.__getitem__)
    move.emit(facts.TreasureLooted(seat, cheapest, not house.plain))
    if len(house.plain) + len(house.red) > 1:
        ask(move, seat, "banzai")
    else:
        assert house.sentry is not None
        move.emit(facts.HouseCleared(seat, number, house.sentry, raid_of(move.state).loot))
        ask(move, seat, "token")


def banzai(box: Box, move: GameStep, action: Banzai) -> None:
    seat, number = move.state.seat, raid_of(move.state).house
    plain = move.state.houses[number].plain
    if plain:
        (guard,) = draw(box, move, "guards", 1)
        move.emit(facts.GuardDrawn(seat, guard, "guards"))
        if box.guards[guard].alarm:
            added = draw(box, move, "treasures", 1)
            dearest = max(plain + added, key=WORTH.__getitem__)
            move.emit(facts.AlarmSounded(number, added[0] if added else None, dearest))
    else:
        (elite,) = draw(box, move, "elites", 1)
        move.emit(facts.GuardDrawn(seat, elite, "elites"))
    ask(move, seat, "fight")


def leave(box: Box, move: GameStep, action: Leave) -> None:
    _withdraw(box, move, raid_of(move.state).loot, ())


def give_up(box: Box, move: GameStep, action: GiveUp) -> None:
    seat, raid = move.state.seat, raid_of(move.state)
    assert raid.guard is not None
    move.emit(facts.GaveUp(seat, raid.guard, "discarded" if raid.loot else "stays"))
    if raid.loot:
        ask(move, seat, "keep")
    else:
        _withdraw(box, move, (), ())


def keep(box: Box, move: GameStep, action: KeepTreasure) -> None:
    _withdraw(box, move, (action.treasure,), minus(raid_of(move.state).loot, action.treasure))


def _withdraw(box: Box, move: GameStep, gained: tuple[Treasure, ...], lost: tuple[Treasure, ...]) -> None:
    number = raid_of(move.state).house
    move.emit(facts.RaidEnded(move.state.seat, number, gained, lost))
    supply.stock_house(box, move, number, 1)
    end_turn(box, move)


def place_token(box: Box, move: GameStep, action: PlaceToken) -> None:
    seat, number = move.state.seat, raid_of(move.state).house
    move.emit(facts.TokenPlaced(seat, number, action.clan, action.honor))
    move.emit(facts.RaidEnded(seat, number, (), ()))
    end_turn(box, move)
