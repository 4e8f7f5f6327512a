"""A game's computer players must be legal, repeatable and quick enough for a worker."""

from collections.abc import Iterator
from itertools import islice, pairwise
from time import process_time
from typing import Any

from msgspec.json import encode

from games.ai.turn import CPU_SECONDS, choose, situation
from games.engine.game import Situation
from games.laws.histories import History, Node
from games.laws.sample import Broken, Sample, spelled

_ROUNDING = 1e-9


def players_are_sound(sample: Sample) -> Iterator[None]:
    """Each AI level picks a legal action, the same from the same seed, in the time that a worker allows."""
    for level in sample.game.players:
        allowed = CPU_SECONDS[level]
        for history, position in _choices(sample, 8 if allowed <= 1 else 2):
            known, where, began = _known(history, position), history.where(position), process_time()
            action = choose(sample.game, level, known)
            if (seconds := process_time() - began) > allowed:
                raise Broken(
                    f"The {level} AI took {seconds:.1f} s. After {allowed} s a worker gives up on it.",
                    "Give `players` a quicker one, such as `games.ai.search.Search(steps=200).choose`.",
                    where,
                )
            if action not in known.legal:
                raise Broken(f"The {level} AI chose {action!r}.", "Return one of `known.legal`.", where)
            if (again := choose(sample.game, level, _known(history, position))) != action:
                raise Broken(
                    f"The {level} AI chose {spelled(action)}, and then {spelled(again)}.",
                    "Draw only from `known.rng`, in `determinize` too, and count steps rather than seconds.",
                    where,
                )
            yield


def appraisals_are_whole(sample: Sample) -> Iterator[None]:
    """An appraisal ranks every legal action, best first."""
    for history, position in _choices(sample, 8):
        known = _known(history, position)
        valued = sample.game.appraise(known)
        whole = sorted(encode(action) for action, _ in valued) == sorted(map(encode, known.legal))
        if not whole or any(later - earlier > _ROUNDING for (_, earlier), (_, later) in pairwise(valued)):
            raise Broken(
                f"The appraisal is {spelled(valued)}.",
                "Make `appraise` list each of `known.legal` once, with falling values.",
                history.where(position),
            )
        yield


def _choices(sample: Sample, count: int) -> Iterator[tuple[History, Node]]:
    free = ((h, at) for h, at, _ in sample.decisions(500) if len(h.rules.legal_actions(at.state)) > 1)
    return islice(free, count)


def _known(history: History, position: Node) -> Situation[Any, Any, Any]:
    return situation(history.rules, position.state, lambda: position.facts, history.seed, position.move + 1)


LAWS = (players_are_sound, appraisals_are_whole)
