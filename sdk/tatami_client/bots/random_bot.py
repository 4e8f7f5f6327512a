"""A bot that plays any legal action, in any game."""

import random

from tatami_client import Action, Match, main


def decide(match: Match) -> Action:
    return random.choice(match["legal_actions"])


if __name__ == "__main__":
    main(decide)
