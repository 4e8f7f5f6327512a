"""Play computer players against each other offline, and report how they did."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from typing import Any

import msgspec
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from games.ai.arena import ALL_PLAYERS, Player, Showing, Standing, play_game, standing
from games.catalog import GAMES
from games.engine.editions import STANDARD, bundled
from games.engine.errors import Invalid
from games.engine.rules import AnyRules
from games.engine.strict import check_values, convert, parse_json


@dataclass(frozen=True)
class Series:
    """What a worker process needs to play any one of the games."""

    game: str
    players: Sequence[Player]
    options: Any
    seed: str


def main(argv: list[str]) -> int:
    series, arguments = _parse(argv)
    progress = track(
        _play_all(series, arguments.games, arguments.jobs),
        description="Playing",
        total=arguments.games,
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    by_player = zip(*progress, strict=True)
    standings = list(map(standing, series.players, by_player))
    if arguments.json:
        report = {"game": series.game, "options": series.options, "seed": series.seed}
        print(msgspec.json.encode({**report, "games": arguments.games, "standings": standings}).decode())
    else:
        print(f"{GAMES[series.game].name}, {arguments.games} games, seeds {series.seed}-0 onwards")
        Console().print(_table(standings))
    return 0


def _parse(argv: list[str]) -> tuple[Series, argparse.Namespace]:
    parser = argparse.ArgumentParser(prog="tatami arena", description=__doc__)
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument(
        "players",
        nargs="+",
        choices=ALL_PLAYERS,
        metavar="PLAYER",
        help=f"one a seat: {', '.join(ALL_PLAYERS)}",
    )
    parser.add_argument("--games", type=int, default=200, help="how many games (default: 200)")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count() or 1, help="processes (default: all cores)"
    )
    parser.add_argument("--seed", default="arena", help="game N has the seed SEED-N (default: arena)")
    parser.add_argument(
        "--options", default="{}", help="""the game's options, such as '{"difficult": true}'"""
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    arguments = parser.parse_args(argv)

    game = GAMES[arguments.game]
    if not game.min_seats <= len(arguments.players) <= game.max_seats:
        parser.error(f"{game.name} takes {game.min_seats} to {game.max_seats} players")
    if lacking := set(arguments.players) - {"random", *game.players}:
        parser.error(f"{game.name} has no {min(lacking)} AI; its levels are {', '.join(game.players)}")
    if arguments.games < 1 or arguments.jobs < 1:
        parser.error("--games and --jobs must be at least 1")
    try:
        check_values(arguments.seed)
    except Invalid:
        parser.error("--seed must be valid UTF-8")
    try:
        options = convert(parse_json(arguments.options), game.options_type)
        _rules(game.id).check_options(options)
    except Invalid as fault:
        parser.error(f"--options: {fault}")
    return Series(game.id, arguments.players, options, arguments.seed), arguments


def _play_all(series: Series, games: int, jobs: int) -> Iterator[list[Showing]]:
    play = partial(_play, series)
    if jobs == 1:
        yield from map(play, range(games))
        return
    with get_context("spawn").Pool(min(jobs, games), _prepare_worker) as pool:
        yield from pool.imap_unordered(play, range(games))


def _prepare_worker() -> None:
    """It ignores Ctrl-C and is ended by its parent. Its collector skips loaded code, as a server's does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()


def _play(series: Series, number: int) -> list[Showing]:
    game, seed = GAMES[series.game], f"{series.seed}-{number}"
    return play_game(game, _rules(game.id), series.options, series.players, seed, rotation=number)


@cache
def _rules(game_id: str) -> AnyRules:
    game = GAMES[game_id]
    return game.rules(bundled(game)[STANDARD].cards, game.rules_version)


def _table(standings: Sequence[Standing]) -> Table:
    figures = ("wins", "95% interval", "mean score", "mean ms", "p99 ms", "max ms")
    columns = (Column(name, justify="right") for name in figures)
    table = Table("player", *columns, box=SIMPLE_HEAD, collapse_padding=True)
    for row in standings:
        low, high = row.win_rate_interval
        table.add_row(
            row.player,
            f"{row.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{row.mean_score:.2f} +/- {row.mean_score_margin:.2f}",
            f"{row.mean_decision_seconds * 1000:.2f}",
            f"{row.p99_decision_seconds * 1000:.1f}",
            f"{row.max_decision_seconds * 1000:.1f}",
        )
    return table
