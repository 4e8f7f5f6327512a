"""Scoring the clans: disguises, then every first place's reward, then every second's."""

from collections.abc import Sequence

from games.ninjato import facts, rounds, supply
from games.ninjato.actions import Action, Disguise, Pass, TakeHonor, TakeRumor
from games.ninjato.box import Box
from games.ninjato.components import Clan, Place
from games.ninjato.draws import GameStep, ask
from games.ninjato.state import Player, State, scoring_of

_PLACES: tuple[Place, ...] = (1, 2)


def standings(box: Box, state: State, clan: Clan) -> list[tuple[int, int, int]]:
    """Influence, oldest envoy's age and seat, for each seat with influence in the clan, best first."""
    disguised = state.scoring.disguised if state.scoring else ()
    rows = []
    for seat, player in enumerate(state.players):
        influence = oldest = 0
        for name in player.envoys:
            envoy = box.envoys[name]
            if envoy.clan == clan:
                influence += 1 + disguised.count(name)
                oldest = max(oldest, envoy.age)
        if influence:
            rows.append((influence, oldest, seat))
    return sorted(rows, reverse=True)


def clan_honor(state: State, clan: Clan) -> int:
    return sum([house.honor for house in state.houses if house.clan == clan])


def disguise_choices(box: Box, state: State) -> Sequence[Action]:
    return [*map(Disguise, _masked(box, state.players[state.seat])), Pass()]


def reward_choices(box: Box, state: State) -> Sequence[Action]:
    rumors = [TakeRumor(rumor) for rumor in dict.fromkeys(state.pavilion)]
    return [TakeHonor(), *rumors] if scoring_of(state).place == 1 else rumors


def begin_scoring(box: Box, move: GameStep) -> None:
    move.emit(facts.ScoringBegan(move.state.round, box.scoring_order[move.state.round]))
    _offer_disguises(box, move, 0)


def disguise(box: Box, move: GameStep, action: Disguise) -> None:
    state = move.state
    tile = box.first_with("disguise", state.players[state.seat].ready)
    assert tile is not None
    move.emit(facts.EnvoyDisguised(state.seat, tile, action.envoy))
    _offer_disguises(box, move, state.order.index(state.seat))


def pass_disguise(box: Box, move: GameStep, action: Pass) -> None:
    state = move.state
    move.emit(facts.DisguisePassed(state.seat))
    _offer_disguises(box, move, state.order.index(state.seat) + 1)


def take_honor(box: Box, move: GameStep, action: TakeHonor) -> None:
    place, clan = _current_reward(move.state)
    move.emit(facts.HonorAwarded(move.state.seat, clan, place, clan_honor(move.state, clan)))
    _offer_rewards(box, move, after=(place, clan))


def take_rumor(box: Box, move: GameStep, action: TakeRumor) -> None:
    place, clan = _current_reward(move.state)
    move.emit(facts.RumorAwarded(move.state.seat, clan, place, action.rumor))
    _offer_rewards(box, move, after=(place, clan))


def _masked(box: Box, player: Player) -> list[str]:
    return [envoy for envoy in player.envoys if box.envoys[envoy].mask]


def _current_reward(state: State) -> tuple[Place, Clan]:
    scoring = scoring_of(state)
    assert scoring.place is not None
    assert scoring.clan is not None
    return scoring.place, scoring.clan


def _offer_disguises(box: Box, move: GameStep, first_position: int) -> None:
    state = move.state
    for seat in state.order[first_position:]:
        player = state.players[seat]
        if box.first_with("disguise", player.ready) and _masked(box, player):
            ask(move, seat, "disguise")
            return
    for clan in box.scoring_order[state.round]:
        rows = standings(box, state, clan)
        seats, influence = tuple([row[2] for row in rows]), tuple([row[0] for row in rows])
        move.emit(facts.ClanRanked(clan, seats, influence, clan_honor(state, clan)))
    _offer_rewards(box, move, after=None)


def _offer_rewards(box: Box, move: GameStep, after: tuple[Place, Clan] | None) -> None:
    state = move.state
    rewards = [(place, clan) for place in _PLACES for clan in box.scoring_order[state.round]]
    for place, clan in rewards[rewards.index(after) + 1 :] if after else rewards:
        rows = standings(box, state, clan)
        if len(rows) < place:
            continue
        seat = rows[place - 1][2]
        if place == 2 and clan not in scoring_of(state).took_honor:
            move.emit(facts.HonorAwarded(seat, clan, place, clan_honor(state, clan)))
        elif place == 1 or state.pavilion:
            move.emit(facts.RewardOffered(seat, clan, place))
            ask(move, seat, "reward")
            return
    move.emit(facts.ScoringEnded())
    supply.fill_pavilion(box, move)
    rounds.go_on(box, move)
