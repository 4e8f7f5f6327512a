"""A bot that gives each legal action a rough value and plays the best. It looks no further ahead."""

from typing import Any

from tatami_client import Action, Match, main

WORTH = {"fan": 2, "scroll": 3, "vase": 4, "jade": 5, "gold": 5}
DIRECTIONS: dict[str | None, tuple[int, int]] = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, -1),
    "down": (0, 1),
}


def decide(match: Match) -> Action:
    value = ninjato_value if match["game"] == "ninjato" else strawberry_value
    return max(match["legal_actions"], key=lambda action: value(action, match["state"]))


def ninjato_value(action: Action, state: Any) -> float:
    """Keep a hand of high and low cards, raid with it, and spend the loot on envoys."""
    me = state["players"][state["active"]]
    hand = me["hand"]
    match action["type"]:
        case "visit_dojo":
            return 7 - 2 * len(hand)
        case "take_card":
            return float(abs(action["card"] - 3))
        case "draw_card":
            return 1.2
        case "discard_card":
            return float(-abs(action["card"] - 3))
        case "raid":
            return raid_value(state["houses"][action["house"]], action["approach"], hand)
        case "attack":
            # Tiles come back each round and cards do not, so win with the weakest card that can.
            return float(10 - action["kickers"] - abs(action["card"] - 3) / 2 - len(action["skills"]) / 10)
        case "banzai":
            house = state["houses"][state["raid"]["house"]]
            return 1 if house["plain"] and strong_cards(hand, state["raid"]["approach"]) else -1
        case "bribe_envoy" | "spread_rumor":
            honor = sum(WORTH[treasure] for treasure in action["pay"])
            return honor + (1 if action["type"] == "bribe_envoy" else -1) - (5 if state["round"] < 7 else 0)
        case "keep_treasure":
            return WORTH[action["treasure"]]
        case "place_token":
            envoys = sum(envoy.startswith(action["clan"]) for envoy in me["envoys"])
            return float(action["honor"] * (envoys - 0.5))
        case "take_honor" | "disguise":
            return 1
        case "leave" | "give_up" | "take_rumor" | "pass":
            return 0
    return -5


def raid_value(house: Any, approach: str, hand: list[int]) -> float:
    # In the standard edition a guard's id holds its value: `guard_4_alarm`.
    sentry = next((int(part) for part in house["sentry"].split("_") if part.isdecimal()), 3)
    if not any(card > sentry if approach == "strength" else card < sentry for card in hand):
        return -9
    treasures = sorted(WORTH[treasure] for treasure in house["plain"]) or [2]
    return 1 + sum(treasures[: max(1, strong_cards(hand, approach))]) / 2


def strong_cards(hand: list[int], approach: str) -> int:
    return sum(card > 3 if approach == "strength" else card < 3 for card in hand)


def strawberry_value(action: Action, state: Any) -> float:
    """Turn cards up, keep Kitty near the Ninja once it is found, and pounce only on the Ninja."""
    grid, kitty = state["grid"], state["kitty"]
    ninja = next((cell for cell, card in enumerate(grid) if card and card["card"] == "ninja"), None)
    match action["type"]:
        case "lay_out":
            return float(action["gap"] == 5 and action["kitty"] == 6)
        case "pounce":
            return 9 if kitty == ninja else -9
        case "shift" if ninja is None and state["phase"] == "shift":
            return sum(
                not card["card"]
                for cell, card in enumerate(grid)
                if card and steps(cell, action["cell"]) == 1
            )
        case "shift" if ninja is None:
            # Only the second card shifted is turned up.
            return float(grid[action["cell"]]["card"] is None)
        case "shift" if ninja is not None:
            moved: dict[int, int] = {action["cell"]: grid.index(None)}
            return -steps(stroll(moved.get(kitty, kitty), state["movement"][0]), moved.get(ninja, ninja))
        case "move_kitty" if ninja is not None:
            return -steps(action["cell"], ninja)
        case "pass" if ninja is not None:
            return -steps(kitty, ninja)
    return 0


def stroll(cell: int, direction: str | None) -> int:
    """Where a movement card takes Kitty. If it is not yet known, she is assumed to stay."""
    right, down = DIRECTIONS.get(direction, (0, 0))
    column, row = cell % 4 + right, cell // 4 + down
    return row * 4 + column if 0 <= column < 4 and 0 <= row < 3 else cell


def steps(cell: int, other: int) -> int:
    return abs(cell % 4 - other % 4) + abs(cell // 4 - other // 4)


if __name__ == "__main__":
    main(decide)
