"""Strawberry Ninja as the catalog lists it."""

from importlib.resources import files

from games.engine.game import Game
from games.strawberry_ninja import players
from games.strawberry_ninja.actions import Action
from games.strawberry_ninja.cards import Cards, Options, check_edition
from games.strawberry_ninja.facts import Fact
from games.strawberry_ninja.review import HuntEngine
from games.strawberry_ninja.rules import StrawberryNinjaRules
from games.strawberry_ninja.state import State
from games.strawberry_ninja.view import View

STRAWBERRY_NINJA = Game(
    id="strawberry-ninja",
    name="Strawberry Ninja",
    summary="Slide the cards of a strawberry field together, and steer Kitty onto the hidden Ninja.",
    min_seats=1,
    max_seats=4,
    competitive=False,
    rules_version=1,
    edition_type=Cards,
    options_type=Options,
    state_type=State,
    action_type=Action,
    fact_type=Fact,
    view_type=View,
    check_edition=check_edition,
    rules=StrawberryNinjaRules,
    players={"easy": players.easy, "medium": players.medium, "hard": players.hard},
    appraise=players.appraise,
    review_engine=HuntEngine,
    rules_text=files("games.strawberry_ninja").joinpath("rules.md").read_text(encoding="utf-8"),
)
