"""The facts of a raid."""

from msgspec.structs import replace

from games.engine.piles import minus, minus_all, plus, plus_all
from games.ninjato import facts
from games.ninjato.box import Box
from games.ninjato.components import Treasure
from games.ninjato.evolve.changes import applies, put, using
from games.ninjato.state import House, Raid, State, raid_of


@applies
def raid_began(box: Box, state: State, fact: facts.RaidBegan) -> State:
    player = state.players[fact.seat]
    return replace(
        state,
        players=put(state.players, fact.seat, replace(player, shuriken=player.shuriken - 1)),
        raid=Raid(fact.house, fact.approach, (), fact.guard),
    )


@applies
def attacked(box: Box, state: State, fact: facts.Attacked) -> State:
    player = state.players[fact.seat]
    player = replace(player, hand=minus_all(player.hand, fact.spent))
    if fact.skills:
        player = using(player, fact.skills)
    return replace(
        state,
        players=put(state.players, fact.seat, player),
        dojo_discards=box.decks["dojo"].plus(state.dojo_discards, fact.spent),
    )


@applies
def fighter_faced(box: Box, state: State, fact: facts.FighterFaced) -> State:
    return replace(state, raid=replace(raid_of(state), fighter=fact.fighter))


@applies
def guard_beaten(box: Box, state: State, fact: facts.GuardBeaten) -> State:
    state = _fight_over(box, state, fact)
    if fact.fate != "kept":
        return state
    player = state.players[fact.seat]
    player = replace(player, elites=plus(player.elites, fact.guard))
    return replace(state, players=put(state.players, fact.seat, player))


@applies
def gave_up(box: Box, state: State, fact: facts.GaveUp) -> State:
    return _fight_over(box, state, fact)


def _fight_over(box: Box, state: State, fact: facts.GuardBeaten | facts.GaveUp) -> State:
    raid = replace(raid_of(state), guard=None, fighter=0)
    if fact.fate != "discarded":
        return replace(state, raid=raid)
    if fact.guard in box.elites:
        discards = box.decks["elites"].plus(state.elites_discards, (fact.guard,))
        return replace(state, raid=raid, elites_discards=discards)
    discards = box.decks["guards"].plus(state.guards_discards, (fact.guard,))
    return replace(state, raid=raid, guards_discards=discards)


@applies
def treasure_looted(box: Box, state: State, fact: facts.TreasureLooted) -> State:
    raid = raid_of(state)
    return replace(
        state,
        raid=replace(raid, loot=plus(raid.loot, fact.treasure)),
        houses=put(state.houses, raid.house, _without(state.houses[raid.house], fact.treasure, fact.red)),
    )


@applies
def guard_drawn(box: Box, state: State, fact: facts.GuardDrawn) -> State:
    raid = replace(raid_of(state), guard=fact.guard)
    deck = box.decks[fact.pile]
    if fact.pile == "elites":
        return replace(state, raid=raid, elites_pile=deck.minus(state.elites_pile, (fact.guard,)))
    return replace(state, raid=raid, guards_pile=deck.minus(state.guards_pile, (fact.guard,)))


@applies
def alarm_sounded(box: Box, state: State, fact: facts.AlarmSounded) -> State:
    added = () if fact.added is None else (fact.added,)
    house = state.houses[fact.house]
    house = _reddened(replace(house, plain=plus_all(house.plain, added)), fact.reddened)
    return replace(
        state,
        houses=put(state.houses, fact.house, house),
        treasures_pile=box.decks["treasures"].minus(state.treasures_pile, added),
    )


@applies
def approach_switched(box: Box, state: State, fact: facts.ApproachSwitched) -> State:
    return replace(
        state,
        players=put(state.players, fact.seat, using(state.players[fact.seat], (fact.skill,))),
        raid=replace(raid_of(state), approach=fact.approach),
    )


@applies
def treasure_swapped(box: Box, state: State, fact: facts.TreasureSwapped) -> State:
    raid = raid_of(state)
    house = _without(state.houses[raid.house], fact.take, fact.red)
    house = replace(house, plain=plus(house.plain, fact.give))
    return replace(
        state,
        players=put(state.players, fact.seat, using(state.players[fact.seat], (fact.skill,))),
        raid=replace(raid, loot=plus(minus(raid.loot, fact.give), fact.take)),
        houses=put(state.houses, raid.house, _reddened(house, fact.reddened) if fact.reddened else house),
    )


@applies
def skill_refreshed(box: Box, state: State, fact: facts.SkillRefreshed) -> State:
    player = using(state.players[fact.seat], (fact.skill,))
    player = replace(
        player, ready=plus(player.ready, fact.refreshed), used=minus(player.used, fact.refreshed)
    )
    return replace(state, players=put(state.players, fact.seat, player))


@applies
def house_cleared(box: Box, state: State, fact: facts.HouseCleared) -> State:
    player = state.players[fact.seat]
    player = replace(player, treasures=plus_all(player.treasures, fact.gained))
    return replace(
        state,
        players=put(state.players, fact.seat, player),
        raid=replace(raid_of(state), loot=()),
        houses=put(state.houses, fact.house, replace(state.houses[fact.house], sentry=None)),
        guards_discards=box.decks["guards"].plus(state.guards_discards, (fact.sentry,)),
    )


@applies
def raid_ended(box: Box, state: State, fact: facts.RaidEnded) -> State:
    if not (fact.gained or fact.lost):
        return replace(state, raid=None)
    player = state.players[fact.seat]
    player = replace(player, treasures=plus_all(player.treasures, fact.gained))
    return replace(
        state,
        players=put(state.players, fact.seat, player),
        raid=None,
        treasures_discards=box.decks["treasures"].plus(state.treasures_discards, fact.lost),
    )


def _without(house: House, treasure: Treasure, red: bool) -> House:
    if red:
        return replace(house, red=minus(house.red, treasure))
    return replace(house, plain=minus(house.plain, treasure))


def _reddened(house: House, treasure: Treasure) -> House:
    return replace(house, plain=minus(house.plain, treasure), red=plus(house.red, treasure))
