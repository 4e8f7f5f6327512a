"""The palace and the pavilion, where treasure buys envoys and rumors."""

from games.ninjato.actions import Action, BribeEnvoy, SpreadRumor
from games.ninjato.box import Box
from games.ninjato.draws import GameStep
from games.ninjato.facts import EnvoyBribed, RumorSpread
from games.ninjato.payments import affordable, honors
from games.ninjato.state import Player, State
from games.ninjato.turns import end_turn


def purchases(box: Box, state: State, player: Player) -> list[Action]:
    treasures = player.treasures
    actions: list[Action] = []
    for envoy in state.palace:
        for pay in affordable(box.envoys[envoy].cost, treasures):
            actions.append(BribeEnvoy(envoy, pay))
    for rumor in dict.fromkeys(state.pavilion):
        for pay in affordable(box.rumors[rumor].cost, treasures):
            actions.append(SpreadRumor(rumor, pay))
    return actions


def bribe(box: Box, move: GameStep, action: BribeEnvoy) -> None:
    honor = honors(box.envoys[action.envoy].cost)[action.pay]
    move.emit(EnvoyBribed(move.state.seat, action.envoy, action.pay, honor))
    end_turn(box, move)


def spread(box: Box, move: GameStep, action: SpreadRumor) -> None:
    honor = honors(box.rumors[action.rumor].cost)[action.pay]
    move.emit(RumorSpread(move.state.seat, action.rumor, action.pay, honor))
    end_turn(box, move)
