"""What can be told of a `Game` without playing it. A game that fails here would break every game's routes."""

import re
from typing import Any

import msgspec
from msgspec import inspect

from games.engine.editions import bundled
from games.engine.errors import Invalid
from games.engine.game import LEVELS, Game
from games.engine.rules import Rules

MAX_SEATS = 100

_ID = re.compile(r"[a-z][a-z0-9_-]{0,63}")


def check_declaration(game: object) -> None:
    """Raises `Invalid`, or whatever the game's own code raises."""
    if not isinstance(game, Game):
        raise Invalid(f"An entry point must name a `Game`, and this is a `{type(game).__name__}`.")
    if not _ID.fullmatch(game.id):
        raise Invalid(f"The id {game.id!r} must be a-z, then up to 63 of a-z, 0-9, `-` and `_`.")
    if not 1 <= game.min_seats <= game.max_seats <= MAX_SEATS:
        raise Invalid(f"It must hold that 1 <= `min_seats` <= `max_seats` <= {MAX_SEATS}.")
    for name in ("edition_type", "options_type", "state_type", "action_type", "fact_type", "view_type"):
        try:
            msgspec.json.Decoder(getattr(game, name))
            msgspec.json.schema(getattr(game, name))
        except (TypeError, NameError) as error:
            raise Invalid(f"msgspec cannot read `{name}`: {error}") from None
    for name in ("action_type", "fact_type"):
        if any(getattr(member, "tag_field", None) != "type" for member in members(getattr(game, name))):
            raise Invalid(f"`{name}` must be a struct with a `tag`, or a union of such structs.")
    for level, rating in game.level_ratings.items():
        if level not in (*LEVELS[:3], *game.players) or type(rating) is not int or not game.competitive:
            raise Invalid("`level_ratings` must give whole numbers to levels of a competitive game.")
    if game.board and not (game.board / "game.js").is_file():
        raise Invalid(f"`board` must be a folder with a game.js, and {game.board} is not.")
    try:
        editions = bundled(game).values()
        for edition in editions:
            game.check_edition(edition.cards)
    except Invalid as fault:
        raise Invalid(f"Mend `editions`, or give `edition_type` defaults: {fault}") from None
    if not all(isinstance(game.rules(edition.cards, game.rules_version), Rules) for edition in editions):
        raise Invalid("`rules` must make a `Rules` from an edition and a version.")


def members(kind: Any) -> tuple[inspect.Type, ...]:
    """The types in a union, or the one type."""
    found = inspect.type_info(kind)
    found = found.type if isinstance(found, inspect.Metadata) else found
    return found.types if isinstance(found, inspect.UnionType) else (found,)
