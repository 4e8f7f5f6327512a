"""Ninjato's entry in the catalog."""

from importlib.resources import files

from games.engine.game import Game
from games.ninjato.actions import Action
from games.ninjato.ai import players
from games.ninjato.components import MAX_SEATS, MIN_SEATS
from games.ninjato.edition import NinjatoEdition, NinjatoOptions
from games.ninjato.edition_checks import check_edition
from games.ninjato.facts import Fact
from games.ninjato.review.engine import NinjatoEngine
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State
from games.ninjato.view import NinjatoView

NINJATO = Game(
    id="ninjato",
    name="Ninjato",
    summary="Train, raid the clans' houses for treasure, and spend it on envoys and rumors. Most honor wins.",
    min_seats=MIN_SEATS,
    max_seats=MAX_SEATS,
    competitive=True,
    rules_version=1,
    edition_type=NinjatoEdition,
    options_type=NinjatoOptions,
    state_type=State,
    action_type=Action,
    fact_type=Fact,
    view_type=NinjatoView,
    check_edition=check_edition,
    rules=NinjatoRules,
    players={"easy": players.easy, "medium": players.medium, "hard": players.hard, "expert": players.expert},
    # From the measured games that docs/measurements.md gives.
    level_ratings={"easy": 1250, "medium": 1500, "hard": 1890, "expert": 2040},
    appraise=players.appraise,
    review_engine=NinjatoEngine,
    rules_text=files("games.ninjato").joinpath("rules.md").read_text(encoding="utf-8"),
)
