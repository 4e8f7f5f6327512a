"""Measure whether reviews tell the truth, and what they cost. docs/measurements.md gives the method."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from math import sqrt
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple, TypeAlias

from games.ai.turn import choose, situation
from games.catalog import GAMES
from games.engine.chance import SeededChance
from games.engine.editions import STANDARD, bundled
from games.engine.steps import begin, play
from games.engine.strict import convert
from games.review.engines import engine_for, shares_of_win
from games.review.luck import luck_of
from games.review.played import PlayedAction, PlayedGame
from games.review.reviewing import review_game
from games.review.shapes import SeatReview

LEVELS = ("random", "easy", "medium", "hard")
NINJATO, STRAWBERRY = "ninjato", "strawberry-ninja"


class Deal(NamedTuple):
    game: str
    players: Sequence[Any]
    seed: str
    number: int
    cards: Any = None
    """By default the standard ones."""


class Judged(NamedTuple):
    """One reviewed game, by player. A team's score is less its escapes, which is what its losses count."""

    losses: dict[str, float]
    decisions: dict[str, int]
    scores: dict[str, int]
    seconds: float


Foretold: TypeAlias = list[tuple[float, float]]
"""Of one game: a seat's chance in a position, and its share of the win."""


class Tenth(NamedTuple):
    said: float
    happened: float
    margin: float
    games: int


def played_game(deal: Deal) -> PlayedGame:
    """Every other game of Strawberry Ninja is the difficult variant."""
    game, seed = GAMES[deal.game], f"{deal.seed}-{deal.number}"
    rules = game.rules(deal.cards or bundled(game)[STANDARD].cards, game.rules_version)
    options = convert(
        {"difficult": deal.number % 2 == 1} if deal.game == STRAWBERRY else {}, game.options_type
    )
    step = begin(rules, len(deal.players), options, SeededChance(seed, 0))
    opening, facts, actions = step.facts, list(step.facts), list[PlayedAction]()
    while (seat := rules.active(step.state)) is not None:
        move, player = len(actions) + 1, deal.players[seat]
        known = situation(rules, step.state, lambda: facts, seed, move)
        action = known.rng.choice(known.legal) if player == "random" else choose(game, player, known)
        step = play(rules, step.state, action, SeededChance(seed, move))
        facts.extend(step.facts)
        actions.append(PlayedAction(action, step.facts, move))
    return PlayedGame(game, rules, len(deal.players), options, opening, actions)


def judged(deal: Deal) -> Judged:
    played = played_game(deal)
    began = process_time()
    review = review_game(played)
    found = Judged(defaultdict(float), defaultdict(int), {}, process_time() - began)
    *_, (_, _, end) = played.steps()
    for player, seat in zip(deal.players, review.seats, strict=True):
        found.losses[player] += seat.loss
        found.decisions[player] += seat.decisions
        found.scores[player] = end.result.scores[seat.seat] if played.game.competitive else -end.escapes
    return found


def foretold(deal: Deal, stride: int) -> Foretold:
    played = played_game(deal)
    engine = engine_for(played.game, played.rules, played.seats)
    steps = list(played.steps())
    won = shares_of_win(played.game, steps[-1][2].result.winners, played.seats)
    # A second seat's chances only mirror the first's, and a team's are all alike.
    seats = range(played.seats if played.game.competitive and played.seats > 2 else 1)
    chances = [engine.win_chances(after) for _, _, after in steps[:-1:stride]]
    return [(position[seat], won[seat]) for position in chances for seat in seats]


def accounted(deal: Deal) -> tuple[SeatReview, float]:
    """Seat 0's review, and the processor time of the whole."""
    played = played_game(deal)
    began = process_time()
    return review_game(played).seats[0], process_time() - began


def luck(deal: Deal) -> float:
    played = played_game(deal)
    engine = engine_for(played.game, played.rules, played.seats)
    return sum(luck_of(engine, engine.prospects, played, *step)[0] for step in played.steps())


def margin_of(values: Sequence[float]) -> float:
    return 1.96 * stdev(values) / sqrt(len(values))


def tenths(games: Sequence[Foretold]) -> list[Tenth]:
    """The margins allow for the positions of one game sharing its result."""
    found = []
    for tenth in range(10):
        rows = [[pair for pair in game if min(int(pair[0] * 10), 9) == tenth] for game in games]
        if pairs := [pair for row in rows for pair in row]:
            said, happened = (fmean(column) for column in zip(*pairs, strict=True))
            error = sqrt(sum(sum(won - happened for _, won in row) ** 2 for row in rows)) / len(pairs)
            found.append(Tenth(said, happened, 1.96 * error, sum(map(bool, rows))))
    return found


def report_levels(game: str, count: int, seed: str, run: Callable[..., Iterable[Judged]]) -> None:
    pairs = list(combinations(LEVELS, 2))
    tables = pairs if game == NINJATO else [(level, level) for level in LEVELS]
    games = {
        table: list(run(judged, [Deal(game, table[:: -1 if n % 2 else 1], seed, n) for n in range(count)]))
        for table in tables
    }
    every = [each for of_table in games.values() for each in of_table]
    seconds = sorted(each.seconds for each in every)
    print(
        f"CPU of a two-seat review, {len(every)} games: mean {fmean(seconds):.2f} s, most {seconds[-1]:.2f} s"
    )
    for level in LEVELS:
        own = [each for each in every if level in each.scores]
        loss = sum(each.losses[level] for each in own) / sum(each.decisions[level] for each in own)
        print(f"{level:>6} loses {loss:.4f} a decision, in {len(own)} games")
    for weak, strong in pairs:
        # Teams play apart, on the same seeds.
        sides = [games.get((weak, strong)) or games[level, level] for level in (weak, strong)]
        both = list(zip(*sides, strict=True))
        losses = [worse.losses[weak] - better.losses[strong] for worse, better in both]
        margins = [better.scores[strong] - worse.scores[weak] for worse, better in both]
        print(
            f"{strong:>6} against {weak:<6}: loses {fmean(losses):.2f} less,"
            f" and leads by {fmean(margins):.2f} ± {margin_of(margins):.2f}"
        )


def report_accounts(found: Sequence[tuple[SeatReview, float]]) -> None:
    accounts = [seat.account for seat, _ in found if seat.account]
    for part in ("result", "opening", "luck", "own_play", "others_play", "unexplained"):
        squares = [getattr(account, part) ** 2 for account in accounts]
        root = sqrt(fmean(squares))
        print(f"{part:>12}: root mean square {root:.2f} ± {root and margin_of(squares) / 2 / root:.2f}")
    print(f"Decided by: {dict(Counter(seat.decided_by for seat, _ in found))}")
    seconds = [spent for _, spent in found]
    print(f"CPU of a review, {len(found)} games: mean {fmean(seconds):.2f} s, most {max(seconds):.2f} s")


def report_chances(games: Sequence[Foretold]) -> None:
    for said, happened, margin, count in tenths(games):
        print(f"said {said:6.1%}, happened {happened:6.1%} ± {margin:5.1%}, in {count} games")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reviews", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of medium players, for the chances")
    parser.add_argument("--luck-games", type=int, default=1000, help="of medium players, for the mean luck")
    parser.add_argument("--level-games", type=int, default=100, help="for each pair of levels, or team")
    parser.add_argument("--account-games", type=int, default=200, help="of medium players, for the accounts")
    parser.add_argument("--seats", type=int, default=2, help="in the games of medium players")
    parser.add_argument("--only", choices=(NINJATO, STRAWBERRY), help="one game")
    parser.add_argument("--seed", default="measure", help="`fit` was used for fitting")
    parser.add_argument("--jobs", type=int, help="processes (default: all cores)")
    parser.add_argument("--stride", type=int, default=1, help="read the chances after every Nth action")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        for game in [options.only] if options.only else (NINJATO, STRAWBERRY):
            print(f"== {GAMES[game].name}", flush=True)
            if options.level_games > 1:
                report_levels(game, options.level_games, options.seed, pool.map)
            count = max(options.games, options.luck_games, options.account_games)
            deals = [Deal(game, ("medium",) * options.seats, options.seed, n) for n in range(count)]
            if options.account_games > 1:
                report_accounts(list(pool.map(accounted, deals[: options.account_games])))
            if options.luck_games > 1:
                lucks = list(pool.map(luck, deals[: options.luck_games], chunksize=10))
                print(
                    f"Mean luck in {len(lucks)} games: {fmean(lucks):+.3f} ± {margin_of(lucks):.3f}",
                    flush=True,
                )
            if options.games > 1:
                foretell = partial(foretold, stride=options.stride)
                report_chances(list(pool.map(foretell, deals[: options.games], chunksize=10)))


if __name__ == "__main__":
    main()
