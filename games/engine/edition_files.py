"""Editions from outside: parsed, judged, and refused with the entry and line at fault."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import Any

import tomli

from games.engine.editions import Edition
from games.engine.errors import Invalid
from games.engine.game import Game
from games.engine.strict import MAX_DEPTH, TooDeep, check_values, decode_text, parse_json, with_whole_numbers

# Finding a line parses the text a dozen times, which only a file of an honest size is worth.
_LONGEST_SEARCHED = 100_000
# Only tomli reads TOML 1.1. But it is compiled, so every other thread waits until it has finished.
_LONGEST_FOR_TOMLI = 30_000
# Digits keep a bare key a key and a number a number.
_MARK = "909090909"
_FENCED = re.compile(r"(?s)(\s*+)```\w*+(.*\n)```\s*+")
_TOML_PLACE = re.compile(r"(?s)(.*) \(at (?:line (\d+), column (\d+)|end of document)\)")
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_DEPTH}}}")


def read_edition(raw: bytes, game: Game) -> Edition:
    """The edition in a file: JSON if it starts with `{`, else TOML. Raises `Invalid`."""
    return _read(raw, lambda data: game)


def read_any_edition(raw: bytes, games: Sequence[Game]) -> Edition:
    """The edition in a file that says which of these games it is for."""

    def named(data: dict[str, Any]) -> Game:
        for game in games:
            if data.get("game") == game.id:
                return game
        raise Invalid(f"`game` must be one of: {', '.join(game.id for game in games)}.", "game")

    return _read(raw, named)


def check_data(data: Any, game: Game) -> Edition:
    """The edition in parsed data, if the game can be played with it. Its own `id` is ignored."""
    if not isinstance(data, dict):
        raise Invalid("An edition must be an object.")
    check_values(data)
    if data.get("game", game.id) != game.id:
        raise Invalid(f"This is not an edition of `{game.id}`: its `game` names another.", "game")
    edition = Edition.stored(game, data)
    game.check_edition(edition.cards)
    return edition


def _read(raw: bytes, game_of: Callable[[dict[str, Any]], Game]) -> Edition:
    text = _tidied(decode_text(raw))
    start = text.lstrip()
    if not start:
        raise Invalid("The file is empty.")
    if start.startswith(("//", "/*")):
        raise Invalid(
            "JSON has no comments, and TOML's begin with `#`.", line=_line_at(text, text.index("/"))
        )
    is_json = start.startswith("{")
    parse_toml = partial(_parse_toml, tomli if len(text) <= _LONGEST_FOR_TOMLI else tomllib)
    try:
        data = parse_json(text) if is_json else parse_toml(text)
        check_values(data)
        data = with_whole_numbers(data)
        return check_data(data, game_of(data))
    except Invalid as fault:
        if fault.line is None and len(text) <= _LONGEST_SEARCHED:
            fault.line = _line_of(fault.path, text, json.loads if is_json else parse_toml)
        raise


def _tidied(text: str) -> str:
    """Without what an editor or a paste from a web page adds. Every line keeps its number."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return fenced[1] + fenced[2] if (fenced := _FENCED.fullmatch(text)) else text


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _parse_toml(parser: ModuleType, text: str) -> Any:
    # Both parsers take time by the square of a dotted key's length.
    # One search of a long text would hold up every other thread.
    if any(_DEEP_KEY.match(text, dot.start()) for dot in re.finditer(r"\.", text)):
        raise TooDeep
    try:
        return parser.loads(text)
    except parser.TOMLDecodeError as error:
        place = _TOML_PLACE.fullmatch(str(error))
        assert place is not None
        where = f"column {place[3]}" if place[2] else "at the end of the file"
        line = int(place[2]) if place[2] else _line_at(text, len(text.rstrip()))
        advice = (
            ' Use straight quotes (").' if re.search("[\u2018-\u201e]", text.split("\n")[line - 1]) else ""
        )
        raise Invalid(f"Not valid TOML: {place[1][:200]} ({where}).{advice}", line=line) from None
    except RecursionError:
        raise TooDeep from None
    except ValueError:
        raise Invalid("An integer may not exceed 2^53.") from None


def _line_of(path: Sequence[str | int], text: str, parse: Callable[[str], Any]) -> int | None:
    """The line of the last key on the path that the text spells out."""
    for depth in reversed(range(len(path))):
        # A game may name a key by the number that it was read as.
        if line := _line_of_key(path[:depth], str(path[depth]), text, parse):
            return line
    return None


def _line_of_key(parent: Sequence[str | int], key: str, text: str, parse: Callable[[str], Any]) -> int | None:
    """Neither parser keeps positions, so mark the key's spellings until a mark shows up in `parent`."""
    spelling = re.compile(rf"""(?<![\w-]){re.escape(key)}(?=["']?[ \t]*[:=.\]])""")
    places = [found.start() for found in spelling.finditer(text)]

    def shows_up(last: int) -> bool:
        try:
            value = parse(spelling.sub(lambda found: found[0] + _MARK, text, count=last + 1))
            for part in parent:
                value = value[part if isinstance(value, list) else str(part)]
        except (Invalid, LookupError, TypeError, ValueError):
            return False
        return isinstance(value, dict) and key + _MARK in value

    first = bisect_left(range(len(places)), True, key=shows_up)
    return _line_at(text, places[first]) if first < len(places) else None
