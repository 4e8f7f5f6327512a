"""What `tatami arena` prints: the shape of its JSON, and the same for a person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from config.terminal import printable
from games.arena.playing import Failure
from games.arena.results import ERROR_RATE, Comparison, PlayerSummary, Verdict
from games.catalog import GAMES

_FAILURES_SHOWN = 3
_DID = {"raised": "raised", "timed_out": "timed out", "exited": "exited", "illegal": "played illegally"}


@dataclass(frozen=True)
class Sprt:
    elo: float
    verdict: Verdict
    log_likelihood_ratio: float
    bound: float


@dataclass(frozen=True)
class Report:
    game: str
    options: dict[str, Any]
    seed: str
    games: int
    standings: Sequence[PlayerSummary]
    start: int
    edition: str
    comparison: Comparison | None
    sprt: Sprt | None
    failures: Sequence[Failure]


def show(report: Report) -> None:
    print(f"{GAMES[report.game].name}, {report.games} games, seeds {report.seed}-{report.start} onwards")
    console = Console()
    # A file or a pipe has no edge, so nothing need be folded.
    (console if console.is_terminal else Console(width=1000)).print(_table(report.standings))
    for line in _lines(report):
        print(printable(line))


def _table(standings: Sequence[PlayerSummary]) -> Table:
    figures = ("wins", "95% interval", "mean score", "mean ms", "p99 ms", "max ms")
    columns = (Column(name, justify="right") for name in figures)
    table = Table(Column("player", overflow="fold"), *columns, box=SIMPLE_HEAD, collapse_padding=True)
    for row in standings:
        low, high = row.win_rate_interval
        table.add_row(
            Text(printable(row.player)),
            f"{row.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
            _estimate(row.mean_score, row.mean_score_margin),
            f"{row.mean_decision_seconds * 1000:.2f}",
            f"{row.p99_decision_seconds * 1000:.1f}",
            f"{row.max_decision_seconds * 1000:.1f}",
        )
    return table


def _lines(report: Report) -> Iterator[str]:
    for row in report.standings:
        if row.luck_adjusted_score is not None:
            score = _estimate(row.luck_adjusted_score, row.luck_adjusted_score_margin)
            yield f"Without luck, {row.player} scores {score}."
    if report.comparison:
        first, second = (row.player for row in report.standings[:2])
        yield ""
        yield f"{first} against {second}, with 95% intervals:"
        yield from _comparison(report.comparison)
        if report.sprt:
            yield _verdict(report.sprt, first, second)
    for failure in report.failures[:_FAILURES_SHOWN]:
        yield ""
        yield from _failure(failure)
    if report.failures:
        counts = ", ".join(f"{row.player} {row.errors}" for row in report.standings if row.errors)
        yield ""
        yield f"Games lost by an error: {counts}. Scores leave those games out, and --json lists them all."


def _comparison(found: Comparison) -> Iterator[str]:
    yield f"  score         {_estimate(found.score_difference, found.score_difference_margin, '+')}"
    if found.luck_adjusted_difference is not None:
        adjusted = _estimate(found.luck_adjusted_difference, found.luck_adjusted_difference_margin, "+")
        yield f"  without luck  {adjusted}"
    low, high = found.ahead_rate_interval
    yield f"  ahead in      {found.ahead_rate:.1%} of the games ({low:.1%} to {high:.1%})"
    match found.elo, found.elo_interval:
        case float(elo), (float(least), float(most)):
            yield f"  Elo           {elo:+.0f} ({least:+.0f} to {most:+.0f})"
        case _, (float(least), _):
            yield f"  Elo           at least {least:+.0f}"
        case _, (_, float(most)):
            yield f"  Elo           at most {most:+.0f}"


def _verdict(test: Sprt, first: str, second: str) -> str:
    if test.verdict == "better":
        return f"Settled: {first} is better than {second}. Of equal bots, under {ERROR_RATE:.0%} would pass."
    if test.verdict == "not_better":
        return f"Settled: {first} is not {test.elo:g} Elo better than {second}."
    ratio = f"The evidence is {test.log_likelihood_ratio:+.2f}, and must reach +/-{test.bound:.2f}"
    return f"Not settled. {ratio}: allow more --games."


def _failure(failure: Failure) -> Iterator[str]:
    where = f"seed {failure.seed}, move {failure.move}, version {failure.version}"
    yield f"{failure.player} {_DID[failure.cause]} in game {failure.game} ({where}):"
    yield from (f"  {line}" for line in failure.detail.split("\n"))
    yield f"  To repeat it, add: --start {failure.game} --games 1"


def _estimate(mean: float | None, margin: float | None, sign: str = "") -> str:
    if mean is None:
        return "none"
    return f"{mean:{sign}.2f}" + ("" if margin is None else f" +/- {margin:.2f}")
