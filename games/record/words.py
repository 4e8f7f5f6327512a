"""A position in words. They are made from one viewer's view, so they can hold no secret."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from games.engine.rules import AnyRules
from games.engine.texts import Label
from games.record.match import SeatStatus, Status
from games.record.names import stand_in


class Words(NamedTuple):
    prompt: str
    summary: str
    labels: list[Label]


def words(
    rules: AnyRules,
    view: Any,
    legal: Sequence[Any],
    status: Status,
    to_act: int | None,
    seats: Iterable[tuple[str, SeatStatus]],
) -> Words:
    """`view` is None for a match that has not started. `seats` has each one's label and status."""
    names = [stand_in(label) if status == "running" and held != "playing" else label for label, held in seats]
    if to_act is not None:
        prompt = rules.prompt_text(view, to_act, names)
    else:
        prompt = "The match is waiting for its players." if status == "open" else "The match is over."
    summary = "" if view is None else rules.summary_text(view, names)
    if to_act is None and isinstance(asked := getattr(view, "active", None), int):
        # A game does not know that its match was cut short, and its summary may go on asking.
        summary = summary.replace(rules.prompt_text(view, asked, names), prompt)
    return Words(prompt, summary, [rules.label_action(view, action) for action in legal])
