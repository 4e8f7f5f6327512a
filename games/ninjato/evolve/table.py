"""The facts of set-up, restocking and rounds."""

from typing import Any

from msgspec.structs import replace

from games.engine.piles import minus_all, plus_all
from games.ninjato import facts
from games.ninjato.box import Box
from games.ninjato.evolve.changes import applies, put
from games.ninjato.state import State


@applies
def asked(box: Box, state: State, fact: facts.Asked) -> State:
    return replace(state, phase=fact.phase, seat=fact.seat)


@applies
def reshuffled(box: Box, state: State, fact: facts.Reshuffled) -> State:
    pile, discards = f"{fact.pile}_pile", f"{fact.pile}_discards"
    merged = bytes(sorted(getattr(state, pile) + getattr(state, discards)))
    changes: dict[str, Any] = {pile: merged, discards: b""}
    return replace(state, **changes)


@applies
def order_drawn(box: Box, state: State, fact: facts.OrderDrawn) -> State:
    return replace(state, order=fact.order)


@applies
def hand_dealt(box: Box, state: State, fact: facts.HandDealt) -> State:
    assert fact.cards is not None
    player = state.players[fact.seat]
    return replace(
        state,
        players=put(state.players, fact.seat, replace(player, hand=plus_all(player.hand, fact.cards))),
        dojo_pile=box.decks["dojo"].minus(state.dojo_pile, fact.cards),
    )


@applies
def token_placed(box: Box, state: State, fact: facts.TokenPlaced) -> State:
    house = replace(state.houses[fact.house], clan=fact.clan, honor=fact.honor)
    return replace(state, houses=put(state.houses, fact.house, house))


@applies
def sentry_posted(box: Box, state: State, fact: facts.SentryPosted) -> State:
    return replace(
        state,
        houses=put(state.houses, fact.house, replace(state.houses[fact.house], sentry=fact.guard)),
        guards_pile=box.decks["guards"].minus(state.guards_pile, (fact.guard,)),
    )


@applies
def house_stocked(box: Box, state: State, fact: facts.HouseStocked) -> State:
    house = state.houses[fact.house]
    return replace(
        state,
        houses=put(state.houses, fact.house, replace(house, plain=plus_all(house.plain, fact.treasures))),
        treasures_pile=box.decks["treasures"].minus(state.treasures_pile, fact.treasures),
    )


@applies
def cards_offered(box: Box, state: State, fact: facts.CardsOffered) -> State:
    pile = box.decks["dojo"].minus(state.dojo_pile, fact.cards)
    return replace(state, dojo=plus_all(state.dojo, fact.cards), dojo_pile=pile)


@applies
def skills_offered(box: Box, state: State, fact: facts.SkillsOffered) -> State:
    disguises = [tile for tile in fact.skills if box.effects[tile] == "disguise"]
    return replace(
        state,
        sensei=plus_all(minus_all(state.sensei, fact.removed), fact.skills),
        skills_pile=box.decks["skills"].minus(state.skills_pile, minus_all(fact.skills, disguises)),
        disguises_pile=box.decks["disguises"].minus(state.disguises_pile, disguises),
    )


@applies
def envoys_offered(box: Box, state: State, fact: facts.EnvoysOffered) -> State:
    pile = box.decks["envoys"].minus(state.envoys_pile, fact.envoys)
    return replace(state, palace=plus_all(state.palace, fact.envoys), envoys_pile=pile)


@applies
def rumors_offered(box: Box, state: State, fact: facts.RumorsOffered) -> State:
    pile = box.decks["rumors"].minus(state.rumors_pile, fact.rumors)
    return replace(state, pavilion=plus_all(state.pavilion, fact.rumors), rumors_pile=pile)


@applies
def round_began(box: Box, state: State, fact: facts.RoundBegan) -> State:
    return replace(state, round=fact.round)


@applies
def round_ended(box: Box, state: State, fact: facts.RoundEnded) -> State:
    players = [
        replace(player, shuriken=fact.shuriken, ready=plus_all(player.ready, player.used), used=())
        for player in state.players
    ]
    return replace(state, players=tuple(players), order=fact.order, dojo_stack=())
