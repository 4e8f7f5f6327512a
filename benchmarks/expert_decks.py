"""Measure Ninjato's expert against `hard` on cards that its network was not trained on."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

from msgspec.structs import replace

from benchmarks.reviews import NINJATO, Deal, margin_of, played_game
from games.catalog import GAMES
from games.engine.editions import STANDARD, bundled
from games.ninjato.edition import Guard, NinjatoEdition


def decks() -> dict[str, NinjatoEdition]:
    cards: NinjatoEdition = bundled(GAMES[NINJATO])[STANDARD].cards
    alarms = {name: replace(guard, copies=6 if guard.alarm else 2) for name, guard in cards.guards.items()}
    cheap = {name: replace(envoy, cost=envoy.cost[:2]) for name, envoy in cards.envoys.items()}
    rumors = {
        name: replace(rumor, copies=rumor.copies * 4 if rumor.kind in ("courtier", "legend") else 1)
        for name, rumor in cards.rumors.items()
    }
    return {
        "alarms": replace(cards, guards=alarms),
        "gold": replace(cards, treasures={"fan": 10, "scroll": 10, "vase": 15, "jade": 25, "gold": 30}),
        "cheap envoys": replace(cards, envoys=cheap),
        "rumors": replace(cards, rumors=rumors),
        "far": replace(
            cards,
            dojo={"1": 4, "2": 6, "3": 8, "4": 16, "5": 18},
            treasures={"fan": 45, "scroll": 25, "vase": 8, "jade": 8, "gold": 4},
            guards={f"guard_{value}": Guard(value, value % 2 == 0, 5) for value in range(7)},
            elites={name: replace(elite, honor=4 * elite.honor) for name, elite in cards.elites.items()},
            envoys=dict(list(cheap.items())[::2]),
            rumors=rumors,
        ),
    }


def lead(deal: Deal) -> int:
    """The expert's, in honor."""
    *_, (_, _, end) = played_game(deal).steps()
    seat, scores = deal.players.index("expert"), end.result.scores
    return int(scores[seat] - scores[1 - seat])


def report(name: str, leads: list[int]) -> None:
    wins = sum((each > 0) + (each == 0) / 2 for each in leads)
    print(f"{name}: won {wins:g} of {len(leads)}, leading by {fmean(leads):.0f} ± {margin_of(leads):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.expert_decks", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each deck; a tie is half a win")
    parser.add_argument("--decks", nargs="+", choices=decks(), default=list(decks()))
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--jobs", type=int, help="processes (default: all cores)")
    options = parser.parse_args()
    every = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for name in options.decks:
            cards = decks()[name]
            GAMES[NINJATO].check_edition(cards)
            deals = [
                Deal(NINJATO, ("expert", "hard")[:: -1 if n % 2 else 1], f"{options.seed}-{name}", n, cards)
                for n in range(options.games)
            ]
            report(name, leads := list(pool.map(lead, deals)))
            every += leads
    report("all", every)


if __name__ == "__main__":
    main()
