"""The facts of the dojo, the sensei, the palace and the pavilion."""

from msgspec.structs import replace

from games.engine.piles import minus, minus_all, plus
from games.ninjato import facts
from games.ninjato.box import Box
from games.ninjato.evolve.changes import applies, put
from games.ninjato.state import Player, State


@applies
def dojo_visited(box: Box, state: State, fact: facts.DojoVisited) -> State:
    player = state.players[fact.seat]
    stack = state.dojo_stack
    return replace(
        state,
        players=put(state.players, fact.seat, replace(player, shuriken=player.shuriken - 1)),
        dojo_stack=(fact.seat, *(minus(stack, fact.seat) if fact.seat in stack else stack)),
        picks_left=fact.picks,
    )


@applies
def card_taken(box: Box, state: State, fact: facts.CardTaken) -> State:
    player = state.players[fact.seat]
    return replace(
        state,
        players=put(state.players, fact.seat, replace(player, hand=plus(player.hand, fact.card))),
        picks_left=state.picks_left - 1,
        dojo=minus(state.dojo, fact.card),
    )


@applies
def card_drawn(box: Box, state: State, fact: facts.CardDrawn) -> State:
    assert fact.card is not None
    player = state.players[fact.seat]
    return replace(
        state,
        players=put(state.players, fact.seat, replace(player, hand=plus(player.hand, fact.card))),
        picks_left=state.picks_left - 1,
        dojo_pile=box.decks["dojo"].minus(state.dojo_pile, (fact.card,)),
    )


@applies
def card_discarded(box: Box, state: State, fact: facts.CardDiscarded) -> State:
    player = state.players[fact.seat]
    return replace(
        state,
        players=put(state.players, fact.seat, replace(player, hand=minus(player.hand, fact.card))),
        dojo_discards=box.decks["dojo"].plus(state.dojo_discards, (fact.card,)),
    )


@applies
def skill_learned(box: Box, state: State, fact: facts.SkillLearned) -> State:
    paid = () if fact.pay is None else (fact.pay,)
    player = state.players[fact.seat]
    player = replace(
        player,
        shuriken=player.shuriken - 1,
        hand=minus_all(player.hand, paid),
        ready=plus(player.ready, fact.skill),
    )
    return replace(
        state,
        players=put(state.players, fact.seat, player),
        sensei=minus(state.sensei, fact.skill),
        dojo_discards=box.decks["dojo"].plus(state.dojo_discards, paid),
    )


@applies
def envoy_bribed(box: Box, state: State, fact: facts.EnvoyBribed) -> State:
    player = state.players[fact.seat]
    player = replace(player, envoys=plus(player.envoys, fact.envoy))
    return _paid(box, replace(state, palace=minus(state.palace, fact.envoy)), player, fact)


@applies
def rumor_spread(box: Box, state: State, fact: facts.RumorSpread) -> State:
    player = state.players[fact.seat]
    player = replace(player, rumors=plus(player.rumors, fact.rumor))
    return _paid(box, replace(state, pavilion=minus(state.pavilion, fact.rumor)), player, fact)


def _paid(box: Box, state: State, buyer: Player, fact: facts.EnvoyBribed | facts.RumorSpread) -> State:
    buyer = replace(
        buyer,
        honor=buyer.honor + fact.honor,
        shuriken=buyer.shuriken - 1,
        treasures=minus_all(buyer.treasures, fact.pay),
    )
    return replace(
        state,
        players=put(state.players, fact.seat, buyer),
        treasures_discards=box.decks["treasures"].plus(state.treasures_discards, fact.pay),
    )
