"""Editions from outside: parsed, judged, and refused with the entry and line at fault."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from games.engine import toml_to_json
from games.engine.editions import Edition
from games.engine.errors import Invalid
from games.engine.game import Game
from games.engine.strict import (
    MAX_DEPTH,
    TooDeep,
    check_values,
    decode_json,
    decode_text,
    with_whole_numbers,
)

_LONGEST_SEARCHED = 1_000_000
_PARSING_SECONDS = 10


def read_edition(raw: bytes, game: Game) -> Edition:
    """The edition in a file: JSON if it starts with `{`, else TOML. Raises `Invalid`."""
    return _read(raw, lambda data: game)


def read_any_edition(raw: bytes, games: Sequence[Game]) -> Edition:
    """The edition in a file that says which of these games it is for."""

    def named(data: dict[str, Any]) -> Game:
        for game in games:
            if data.get("game") == game.id:
                return game
        raise Invalid(
            f"`game` must be one of: {', '.join(game.id for game in games)}.",
            "game",
            reason="no_such_game",
            params={"games": [game.id for game in games]},
        )

    return _read(raw, named)


def check_data(data: Any, game: Game) -> Edition:
    """The edition in parsed data, if the game can be played with it. Its own `id` is ignored."""
    if not isinstance(data, dict):
        raise Invalid("An edition must be an object.", reason="not_an_edition")
    check_values(data)
    if data.get("game", game.id) != game.id:
        raise Invalid(
            f"This is not an edition of `{game.id}`: its `game` names another.",
            "game",
            reason="edition_of_another_game",
            params={"game": game.id},
        )
    edition = Edition.stored(game, data)
    game.check_edition(edition.cards)
    return edition


def _read(raw: bytes, game_of: Callable[[dict[str, Any]], Game]) -> Edition:
    text = _tidied(decode_text(raw))
    start = text.lstrip()
    if not start:
        raise Invalid("The file is empty.", reason="empty_file")
    if start.startswith(("//", "/*")):
        raise Invalid(
            "JSON has no comments, and TOML's begin with `#`.",
            line=_line_at(text, text.index("/")),
            reason="comment_in_json",
        )
    data = decode_json(text) if start.startswith("{") else _parse_toml(text)
    try:
        check_values(data)
        data = with_whole_numbers(data)
        return check_data(data, game_of(data))
    except Invalid as fault:
        if fault.line is None and len(text) <= _LONGEST_SEARCHED:
            fault.line = _line_of([str(part) for part in fault.path], text, data)
        raise


def _tidied(text: str) -> str:
    """Without what an editor or a paste from a web page adds. Every line keeps its number."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _parse_toml(text: str) -> Any:
    command = [sys.executable, "-P", toml_to_json.__file__]
    try:
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, timeout=_PARSING_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise Invalid(
            f"The file could not be parsed within {_PARSING_SECONDS} s.",
            reason="parsing_too_slow",
            params={"seconds": _PARSING_SECONDS},
        ) from None
    answer = decode_json(done.stdout.decode())
    match answer.get("error"):
        case "depth":
            raise TooDeep
        case "integer":
            raise Invalid("An integer may not exceed 2^53.", reason="integer_too_large")
        case [message, line, column]:
            last = _line_at(text, len(text.rstrip()))
            where = f"column {column}" if line <= last else "at the end of the file"
            curly = re.search("[\u2018-\u201e]", text.split("\n")[min(line, last) - 1])
            advice = ' Use straight quotes (").' if curly else ""
            raise Invalid(
                f"Not valid TOML: {message[:200]} ({where}).{advice}",
                line=min(line, last),
                reason="malformed_toml",
            )
    return answer["data"]


def _line_of(path: list[str], text: str, data: Any) -> int | None:
    """The line of the last key on the path that can be found.

    Neither parser keeps positions. But both keep order, so a key's third use is its third spelling.
    """
    for depth in reversed(range(len(path))):
        key, wanted = path[depth], path[: depth + 1]
        uses = list(_uses(key, data, []))
        spelling = re.compile(rf"""(?m)^[ \t]*#.*|(?<![\w-])({re.escape(key)})(?=["']?[ \t]*[:=.\]])""")
        places = [found.start() for found in spelling.finditer(text) if found[1]]
        if wanted in uses and places and len(uses) in (1, len(places)):
            return _line_at(text, places[uses.index(wanted)])
    return None


def _uses(key: str, value: Any, path: list[str]) -> Iterator[list[str]]:
    """The paths that end in this key, in the order of the document."""
    if isinstance(value, dict | list) and len(path) < MAX_DEPTH:
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            if part == key:
                yield [*path, key]
            yield from _uses(key, item, [*path, str(part)])
