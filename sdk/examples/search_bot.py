"""A Ninjato bot that tries actions in invented games, and plays the one that ends its turn best."""

from typing import Any

from tatami_client import Action, Match, main
from tatami_client.bots.heuristic_bot import WORTH, ninjato_value

from games.simulation import Simulation

INVENTED_GAMES = 6


def decide(match: Match) -> Action:
    seat = match["to_act"] or 0
    # Every action is tried in the same games, so that none is favoured by better cards.
    games = [Simulation.from_match(match) for _ in range(INVENTED_GAMES)]
    actions = sorted(match["legal_actions"], key=lambda action: -ninjato_value(action, match["state"]))
    if match["state"]["phase"] in ("place", "reward"):
        # One turn is too short to tell what kind of turn to take, so only where and how is searched.
        actions = [action for action in actions if action["type"] == actions[0]["type"]]
    return max(actions, key=lambda action: sum(end_of_turn(game.step(action), seat) for game in games))


def end_of_turn(game: Simulation, seat: int) -> float:
    """What the position is worth once the heuristic bot has played the rest of the seat's turn."""
    state = game.view(seat)
    while game.to_act == seat and state["phase"] != "place":
        game = game.step(max(game.legal_actions, key=lambda action: ninjato_value(action, state)))
        state = game.view(seat)
    return game.result["scores"][seat] if game.result else worth(state, state["players"][seat])


def worth(state: Any, me: Any) -> float:
    """Honor, and a guess at the honor that the rest will bring in the turns that are left."""
    turns = 3 * (7 - state["round"]) + me["shuriken"]
    treasures = sorted((WORTH[treasure] for treasure in me["treasures"]), reverse=True)
    cards = sorted((1 + abs(card - 3) / 2 for card in me["hand"]), reverse=True)
    return float(
        me["honor"]
        + min(0.8, turns / 2) * sum(treasures[:8])
        + min(1, max(0, turns - 1) / 3) * (sum(cards[:4]) + sum(cards[4:]) / 3)
        + (2 + 0.45 * turns) * len(me["envoys"])
        + 0.8 * sum(house["honor"] * lead(state, me, house["clan"]) for house in state["houses"])
        + 3 * (me["rumor_count"] + len(me["elites"]))
    )


def lead(state: Any, me: Any, clan: str) -> int:
    """1 with the most envoys of the clan, -1 with fewer than a rival, and otherwise 0."""
    rivals = [player for player in state["players"] if player is not me]
    mine, *theirs = (sum(envoy.startswith(clan) for envoy in each["envoys"]) for each in (me, *rivals))
    return max(-1, min(1, int(mine - max(theirs))))


if __name__ == "__main__":
    main(decide)
