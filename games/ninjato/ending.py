"""The end of the game: treasures, elites and rumors become honor, and the seats are ranked."""

from collections.abc import Sequence

from games.engine.rules import Result
from games.ninjato.box import Box
from games.ninjato.components import RUMOR_KINDS
from games.ninjato.draws import GameStep
from games.ninjato.facts import FinalScore, GameEnded
from games.ninjato.state import Player


def multiplier(rumors: int) -> int:
    """4 for each full set of three rumors of a kind, and 1 for each left over."""
    return rumors + rumors // 3


def dishonor_each(holders: int) -> int:
    return {1: 6, 2: 4}.get(holders, 2)


def final_scores(box: Box, players: Sequence[Player]) -> list[FinalScore]:
    held = [[box.rumors[rumor].kind for rumor in player.rumors] for player in players]
    per_dishonor = dishonor_each(sum("dishonor" in kinds for kinds in held))
    scores = []
    for seat, (player, kinds) in enumerate(zip(players, held, strict=True)):
        count = {kind: kinds.count(kind) for kind in RUMOR_KINDS}
        parts = {
            "treasures": len(player.treasures),
            "elites": sum(box.elites[elite].honor for elite in player.elites),
            "warrior": multiplier(count["warrior"]) * len(player.elites),
            "master": multiplier(count["master"]) * len(player.ready + player.used),
            "courtier": multiplier(count["courtier"]) * len(player.envoys),
            "legend": multiplier(count["legend"]) * (len(kinds) - count["legend"]),
            "dishonor": count["dishonor"] * per_dishonor,
        }
        honor = sum(parts.values())
        scores.append(FinalScore(seat=seat, honor=honor, total=player.honor + honor, **parts))
    return scores


def result(box: Box, players: Sequence[Player]) -> Result:
    """The ranking of seats whose honor is final."""
    merits = [
        (player.honor, len(player.envoys), max((box.envoys[name].age for name in player.envoys), default=0))
        for player in players
    ]
    ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    return Result(tuple(player.honor for player in players), ranks, winners)


def end_game(box: Box, move: GameStep) -> None:
    for score in final_scores(box, move.state.players):
        move.emit(score)
    ranking = result(box, move.state.players)
    move.emit(GameEnded(ranking.scores, ranking.ranks, ranking.winners))
