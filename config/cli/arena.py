"""Play bots and AI levels against each other offline, and report which is better."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from rich.console import Console
from rich.progress import track

from config import arena_report
from games.arena.bots import COMMAND, command_of
from games.arena.playing import ALL_PLAYERS, GameReport, Series
from games.arena.results import SequentialTest, compare, standing
from games.arena.series import STOP_SIGNALS, WorkerDied, play_series
from games.catalog import GAMES
from games.engine.edition_files import read_edition
from games.engine.errors import Invalid
from games.engine.game import Game
from games.engine.strict import check_values, convert, parse_json
from games.record.clock import DAY

GAMES_BY_DEFAULT = 200
GAMES_WITH_SPRT = 10_000
_BOTS = "FILE.py:FUNCTION, MODULE:FUNCTION or cmd:COMMAND"
_LONGEST_SAVED_SEED = 128


def main(argv: list[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    arguments.games = _games(arguments)
    test = None if arguments.sprt is None else SequentialTest(arguments.sprt)
    games: list[GameReport] = []
    status = 0
    try:
        with _stopping_as_ctrl_c_does():
            series = _series(arguments)
            for game in _play(series, arguments, test):
                games.append(game)
    except Invalid as fault:
        parser.error(str(fault))
    except KeyboardInterrupt:
        print(f"tatami arena: Stopped after {len(games)} games.", file=sys.stderr)
        status = 130
    except WorkerDied as error:
        print(f"tatami arena: {error}", file=sys.stderr)
        status = 1
    finally:
        if games:
            _report(series, games, test, arguments)
    return status


@contextmanager
def _stopping_as_ctrl_c_does() -> Iterator[None]:
    """Each request to end unwinds, so that a report is made. One that is ignored, as by nohup, stays so."""
    heeded = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    before = [signal.signal(number, signal.default_int_handler) for number in heeded]
    try:
        yield
    finally:
        for number, handler in zip(heeded, before, strict=True):
            signal.signal(number, handler)


def _report(
    series: Series, games: Sequence[GameReport], test: SequentialTest | None, arguments: argparse.Namespace
) -> None:
    by_player = list(zip(*(game.performances for game in games), strict=True))
    rivals = GAMES[series.game].competitive and len(series.players) > 1
    report = arena_report.Report(
        game=series.game,
        options=series.options,
        seed=series.seed,
        games=len(games),
        standings=[standing(*pair, series.luck) for pair in zip(series.players, by_player, strict=True)],
        start=arguments.start,
        edition=series.ruleset().edition.id,
        comparison=compare(by_player[0], by_player[1], series.luck) if rivals else None,
        sprt=arena_report.Sprt(test.elo, test.verdict, test.log_likelihood_ratio, test.bound)
        if test
        else None,
        failures=[failure for game in games for failure in game.failures],
    )
    if arguments.json:
        print(msgspec.json.encode(report).decode())
    else:
        arena_report.show(report)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tatami arena", description=__doc__)
    add = parser.add_argument
    add("game", choices=list(GAMES))
    add("players", nargs="+", metavar="PLAYER", help=f"one a seat: {', '.join(ALL_PLAYERS)}, {_BOTS}")
    add("--games", type=int, help=f"how many games (default: {GAMES_BY_DEFAULT}, or as many as --sprt needs)")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="processes (default: all cores)")
    add("--seed", default="arena", help="game N has the seed SEED-N (default: arena)")
    add("--start", type=int, default=0, metavar="N", help="the number of the first game (default: 0)")
    add("--options", default="{}", help="""the game's options, such as '{"difficult": true}'""")
    add("--edition", type=Path, metavar="FILE", help="play with these cards")
    add(
        "--sprt",
        type=float,
        metavar="ELO",
        help="stop once it is settled whether the first is so much better",
    )
    add("--save", type=Path, metavar="DIR", help="write the export of game N to DIR/N.json, or a free name")
    add("--move-seconds", type=int, default=10, metavar="N", help="a bot's time for a decision (default: 10)")
    add("--history", action="store_true", help="hand each bot the match's `events` so far")
    add("--no-luck", action="store_true", help="do not work out luck, which is slower than quick players")
    add("--json", action="store_true", help="print JSON instead of a table")
    return parser


def _games(arguments: argparse.Namespace) -> int:
    default = GAMES_BY_DEFAULT if arguments.sprt is None else GAMES_WITH_SPRT
    return default if arguments.games is None else int(arguments.games)


def _series(arguments: argparse.Namespace) -> Series:
    game = GAMES[arguments.game]
    _check_players(game, arguments.players)
    _check_numbers(game, arguments)
    series = Series(
        game=game.id,
        players=arguments.players,
        options={},
        seed=arguments.seed,
        edition=_edition(game, arguments.edition) if arguments.edition else None,
        move_seconds=arguments.move_seconds,
        history=arguments.history,
        luck=not arguments.no_luck,
        exports=arguments.save is not None,
    )
    try:
        options = convert(parse_json(arguments.options), game.options_type)
        series.ruleset().rules.check_options(options)
    except Invalid as fault:
        raise Invalid(f"--options: {fault}") from None
    return replace(series, options=msgspec.json.decode(msgspec.json.encode(options)))


def _check_players(game: Game, players: Sequence[str]) -> None:
    for player in players:
        _check_text(player, "a player")
        source, _, function = player.rpartition(":")
        if player.startswith(COMMAND):
            command_of(player)
        elif player not in ALL_PLAYERS and not (source and function.isidentifier()):
            raise Invalid(f"{player!r} is no player. Give one of {', '.join(ALL_PLAYERS)}, {_BOTS}")
        elif player in ALL_PLAYERS and player not in ("random", *game.players):
            raise Invalid(f"{game.name} has no {player} AI; its levels are {', '.join(game.players)}")
    if not game.min_seats <= len(players) <= game.max_seats:
        raise Invalid(f"{game.name} takes {game.min_seats} to {game.max_seats} players")


def _check_numbers(game: Game, arguments: argparse.Namespace) -> None:
    if arguments.games < 1 or arguments.jobs < 1:
        raise Invalid("--games and --jobs must be at least 1")
    if arguments.start < 0:
        raise Invalid("--start must be at least 0")
    if not 1 <= arguments.move_seconds <= DAY:
        raise Invalid(f"--move-seconds must be from 1 to {DAY}")
    _check_text(arguments.seed, "--seed")
    if arguments.save and len(f"{arguments.seed}-{arguments.start + arguments.games}") > _LONGEST_SAVED_SEED:
        raise Invalid(
            f"--seed is too long for --save: a match's seed has up to {_LONGEST_SAVED_SEED} characters"
        )
    if arguments.sprt is not None:
        if not 0 < arguments.sprt <= 400:
            raise Invalid("--sprt must be above 0, and at most 400")
        if not game.competitive or len(arguments.players) < 2:
            raise Invalid(
                "--sprt compares two rivals. For a team, play each bot alone and compare their wins"
            )


def _check_text(text: str, what: str) -> None:
    try:
        check_values(text)
    except Invalid:
        raise Invalid(f"{what} must be valid UTF-8") from None


def _edition(game: Game, file: Path) -> dict[str, Any]:
    try:
        return read_edition(file.read_bytes(), game).data
    except OSError as error:
        raise Invalid(f"--edition: {file} cannot be read: {error.strerror}") from None
    except Invalid as fault:
        raise Invalid(f"--edition: {fault}") from None


def _play(series: Series, arguments: argparse.Namespace, test: SequentialTest | None) -> Iterator[GameReport]:
    numbers = range(arguments.start, arguments.start + arguments.games)
    with closing(play_series(series, numbers, arguments.jobs)) as games:
        progress = track(
            games,
            description="Playing",
            total=None if test else arguments.games,
            console=Console(stderr=True),
            transient=True,
            disable=not sys.stderr.isatty(),
        )
        for played, game in enumerate(progress, 1):
            yield replace(game, export=None)
            if game.export:
                _save(arguments.save / f"{game.number}.json", game.export)
            if test:
                test.add(*game.performances[:2])
                # Only once each player has had each seat equally often.
                if played % len(series.players) == 0 and test.verdict != "undecided":
                    return


def _save(file: Path, export: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        free = _create(file)
        try:
            free.write_bytes(export + b"\n")
        except BaseException:
            free.unlink()
            raise
    except OSError as error:
        raise Invalid(f"--save: {file} cannot be written: {error.strerror}") from None
    if free != file:
        print(f"tatami arena: {file} is kept, and this game is saved as {free.name}.", file=sys.stderr)


def _create(file: Path) -> Path:
    """An empty file at the first free name of 7.json, 7-2.json, 7-3.json and so on."""
    free, copies = file, count(2)
    while True:
        with suppress(FileExistsError):
            free.touch(exist_ok=False)
            return free
        free = file.with_stem(f"{file.stem}-{next(copies)}")
