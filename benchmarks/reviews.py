"""Measure whether reviews tell the truth, and what they cost. docs/review.md gives the method."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple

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

LEVELS = ("random", "easy", "medium", "hard")
NINJATO, STRAWBERRY = "ninjato", "strawberry-ninja"


class Deal(NamedTuple):
    game: str
    players: Sequence[Any]
    seed: str
    number: int


class Judged(NamedTuple):
    """One reviewed game, by player. A team's score is less its escapes, which is what its losses count."""

    losses: dict[str, float]
    decisions: dict[str, int]
    scores: dict[str, int]
    seconds: float


class Foretold(NamedTuple):
    """Seat 0 of one game: its chance after each action but the last, and its share of the win."""

    chances: list[float]
    won: float


class Tenth(NamedTuple):
    said: float
    happened: float
    margin: float
    games: int


def played_game(deal: Deal) -> PlayedGame:
    """Every other game of Strawberry Ninja is the difficult variant."""
    game, seed = GAMES[deal.game], f"{deal.seed}-{deal.number}"
    rules = game.rules(bundled(game)[STANDARD].cards, game.rules_version)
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


def foretold(deal: Deal) -> Foretold:
    played = played_game(deal)
    engine = engine_for(played.game, played.rules, played.seats)
    steps = list(played.steps())
    return Foretold(
        [engine.win_chances(after)[0] for _, _, after in steps[:-1]],
        shares_of_win(played.game, steps[-1][2].result.winners, played.seats)[0],
    )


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
        rows = [([p for p in game.chances if min(int(p * 10), 9) == tenth], game.won) for game in games]
        if positions := sum(len(chances) for chances, _ in rows):
            happened = sum(len(chances) * won for chances, won in rows) / positions
            error = sqrt(sum((len(chances) * (won - happened)) ** 2 for chances, won in rows)) / positions
            said = sum(sum(chances) for chances, _ in rows) / positions
            found.append(Tenth(said, happened, 1.96 * error, sum(bool(chances) for chances, _ in rows)))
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


def report_chances(games: Sequence[Foretold]) -> None:
    for said, happened, margin, count in tenths(games):
        print(f"said {said:6.1%}, happened {happened:6.1%} ± {margin:5.1%}, in {count} games")


def plot(panels: dict[str, list[Tenth]]) -> str:
    """An SVG with a panel for each game. The band is five points either side of the truth."""
    parts = []
    for index, (name, rows) in enumerate(panels.items()):
        parts += [
            f'<g transform="translate({60 + 320 * index} 290)">',
            f'<text x="125" y="-266" font-weight="bold">{name}</text>',
            '<path d="M0 0V-12.5L237.5 -250H250V-237.5L12.5 0Z" fill="#e9e1cd"/>',
            '<path d="M0 0H250V-250H0ZL250 -250" fill="none" stroke="#8f866f"/>',
            '<text x="125" y="38">chance to win, as reviewed</text>',
            '<text transform="rotate(-90)" x="125" y="-42">games won</text>',
        ]
        for share in (0, 50, 100):
            parts.append(f'<text x="{share * 2.5}" y="18">{share}%</text>')
            parts.append(f'<text x="-20" y="{4 - share * 2.5}">{share}%</text>')
        for said, happened, margin, _ in rows:
            low, high = -250 * max(0, happened - margin), -250 * min(1, happened + margin)
            parts.append(f'<path d="M{250 * said:.1f} {low:.1f}V{high:.1f}" stroke="#bb381e"/>')
            parts.append(f'<circle cx="{250 * said:.1f}" cy="{-250 * happened:.1f}" r="3.5" fill="#bb381e"/>')
        parts.append("</g>")
    width = 320 * len(panels) + 20
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 340" width="{width}"'
    style = 'font-family="sans-serif" font-size="13" text-anchor="middle" fill="#26221e">'
    ground = f'<rect width="{width}" height="340" fill="#fcf9f1"/>'
    return "\n".join([f"{head} {style}", ground, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reviews", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of medium players, for the chances")
    parser.add_argument("--luck-games", type=int, default=1000, help="of medium players, for the mean luck")
    parser.add_argument("--level-games", type=int, default=100, help="for each pair of levels, or team")
    parser.add_argument("--only", choices=(NINJATO, STRAWBERRY), help="one game")
    parser.add_argument("--seed", default="measure", help="`fit` was used for fitting")
    parser.add_argument("--jobs", type=int, help="processes (default: all cores)")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="draw the chances against the results")
    options = parser.parse_args()
    panels = {}
    with ProcessPoolExecutor(options.jobs) as pool:
        for game in [options.only] if options.only else (NINJATO, STRAWBERRY):
            print(f"== {GAMES[game].name}", flush=True)
            if options.level_games > 1:
                report_levels(game, options.level_games, options.seed, pool.map)
            count = max(options.games, options.luck_games)
            deals = [Deal(game, ("medium", "medium"), options.seed, n) for n in range(count)]
            if options.luck_games > 1:
                lucks = list(pool.map(luck, deals[: options.luck_games], chunksize=10))
                print(
                    f"Mean luck in {len(lucks)} games: {fmean(lucks):+.3f} ± {margin_of(lucks):.3f}",
                    flush=True,
                )
            if options.games > 1:
                report_chances(games := list(pool.map(foretold, deals[: options.games], chunksize=10)))
                panels[f"{GAMES[game].name}, {options.games:,} games"] = tenths(games)
    if options.plot:
        options.plot.write_text(plot(panels))


if __name__ == "__main__":
    main()
