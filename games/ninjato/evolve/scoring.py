"""The facts of scoring the clans and ending the game."""

from msgspec.structs import replace

from games.engine.piles import minus, plus
from games.engine.rules import Result
from games.ninjato import facts
from games.ninjato.box import Box
from games.ninjato.evolve.changes import applies, put, using
from games.ninjato.state import Scoring, State, scoring_of


@applies
def scoring_began(box: Box, state: State, fact: facts.ScoringBegan) -> State:
    return replace(state, scoring=Scoring())


@applies
def envoy_disguised(box: Box, state: State, fact: facts.EnvoyDisguised) -> State:
    scoring = scoring_of(state)
    return replace(
        state,
        players=put(state.players, fact.seat, using(state.players[fact.seat], (fact.skill,))),
        scoring=replace(scoring, disguised=plus(scoring.disguised, fact.envoy)),
    )


@applies
def disguise_passed(box: Box, state: State, fact: facts.DisguisePassed) -> State:
    return state


@applies
def clan_ranked(box: Box, state: State, fact: facts.ClanRanked) -> State:
    return state


@applies
def reward_offered(box: Box, state: State, fact: facts.RewardOffered) -> State:
    return replace(state, scoring=replace(scoring_of(state), clan=fact.clan, place=fact.place))


@applies
def honor_awarded(box: Box, state: State, fact: facts.HonorAwarded) -> State:
    scoring = scoring_of(state)
    if fact.place == 1:
        scoring = replace(scoring, took_honor=plus(scoring.took_honor, fact.clan))
    player = state.players[fact.seat]
    player = replace(player, honor=player.honor + fact.honor)
    return replace(state, players=put(state.players, fact.seat, player), scoring=scoring)


@applies
def rumor_awarded(box: Box, state: State, fact: facts.RumorAwarded) -> State:
    player = state.players[fact.seat]
    return replace(
        state,
        players=put(state.players, fact.seat, replace(player, rumors=plus(player.rumors, fact.rumor))),
        pavilion=minus(state.pavilion, fact.rumor),
    )


@applies
def scoring_ended(box: Box, state: State, fact: facts.ScoringEnded) -> State:
    return replace(state, scoring=None)


@applies
def final_score(box: Box, state: State, fact: facts.FinalScore) -> State:
    player = replace(state.players[fact.seat], honor=fact.total)
    return replace(state, players=put(state.players, fact.seat, player))


@applies
def game_ended(box: Box, state: State, fact: facts.GameEnded) -> State:
    return replace(state, phase="over", seat=0, result=Result(fact.scores, fact.ranks, fact.winners))
