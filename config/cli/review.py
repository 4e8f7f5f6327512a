"""Review a match with no server: what each decision lost, and what luck brought."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from config.cli import remote
from config.cli.documents import UNPROVEN, read_documents
from config.terminal import printable
from games.engine.errors import Invalid
from games.record.names import labels
from games.record.verify import verify
from games.refusal import Refusal
from games.review.played import played_in
from games.review.reviewing import review_game
from games.review.shapes import MoveReview, Review

_PLAYED_BY = {"player": "", "ai": "", "timeout": ", played by a timeout"}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tatami review", description=__doc__, epilog="For a URL, TATAMI_TOKEN is sent if it is set."
    )
    parser.add_argument("source", metavar="FILE|URL", help="an export (- for stdin), or a match's address")
    parser.add_argument("--seat", type=int, metavar="N", help="show only this seat's moves, counting from 0")
    parser.add_argument("--json", action="store_true", help="print what the API answers, a match a line")
    options = parser.parse_args(argv)
    try:
        for document in _documents(options.source):
            _print_review(document, options.seat, options.json, fetched=remote.is_url(options.source))
    except (Invalid, Refusal) as fault:
        print(printable(f"{options.source}: {fault}"), file=sys.stderr)
        return 1
    return 0


def _documents(source: str) -> Iterator[Any]:
    if remote.is_url(source):
        yield remote.fetch_export(source)
    else:
        yield from (document for _, document in read_documents(source))


def _print_review(document: Any, seat: int | None, as_json: bool, *, fetched: bool) -> None:
    verified = verify(document)
    ruleset, (match, events, people) = verified.ruleset, verified.lineage[0]
    if seat is not None:
        match.require_seat_number(seat)
    review = review_game(played_in(ruleset, match, events))
    moves = [move for move in review.moves if seat in (None, move.seat)]
    if as_json:
        answer = {"status": "done", "progress": 1.0, **msgspec.structs.asdict(review), "moves": moves}
        print(msgspec.json.encode(answer).decode())
        return
    print(printable(f"{ruleset.game.name}, match {match.id}, by the engine {review.engine}"))
    if people and not (fetched and verified.signer):
        print(UNPROVEN)
    for line in _lines(review, moves, labels(match, people), seat):
        print(printable(line))


def _lines(
    review: Review, moves: Sequence[MoveReview], names: Sequence[str], seat: int | None
) -> Iterator[str]:
    digits = 1 if max((each.loss for each in review.seats), default=0) >= 5 else 2
    for move in moves:
        if move.why:
            loss = f"{move.loss:.{digits}f} {review.unit}"
            yield ""
            yield f"{move.version:>4}  {names[move.seat]}: {move.grade}, {loss}{_PLAYED_BY[move.by]}"
            yield f"      Played: {move.label}"
            yield f"      Better: {move.best[0].label}"
            yield f"      {move.why}"
    shown = [each for each in review.seats if seat in (None, each.seat)]
    width = max(len(names[each.seat]) for each in shown)
    yield ""
    yield f"{'':{width}}  decisions    loss    luck  inaccuracies  mistakes  blunders  turning points"
    for each in shown:
        yield (
            f"{names[each.seat]:{width}}  {each.decisions:9}  {each.loss:6.{digits}f}"
            f"  {each.luck:+6.{digits}f}  {each.inaccuracy:12}  {each.mistake:8}  {each.blunder:8}"
            f"  {', '.join(map(str, each.turning_points)) or 'none'}"
        )
    yield ""
    yield f"{'':{width}}  opening     luck  own play  others' play  unexplained   result  decided by"
    for each in shown:
        if account := each.account:
            yield (
                f"{names[each.seat]:{width}}  {account.opening:+7.{digits}f}  {account.luck:+7.{digits}f}"
                f"  {account.own_play:+8.{digits}f}  {account.others_play:+12.{digits}f}"
                f"  {account.unexplained:+11.{digits}f}  {account.result:+7.{digits}f}"
                f"  {each.decided_by or 'not played out'}"
            )
    yield f"All figures but the counts are in {review.unit}."
