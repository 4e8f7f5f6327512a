"""A position in words. They are made from one viewer's view, so they can hold no secret."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.rules import AnyRules
from games.engine.texts import Label
from games.record.match import Status


class Words(NamedTuple):
    prompt: str
    summary: str
    labels: list[Label]


def words(
    rules: AnyRules, view: Any, legal: Sequence[Any], status: Status, to_act: int | None, names: Sequence[str]
) -> Words:
    """`view` is None for a match that has not started."""
    if to_act is not None:
        prompt = rules.prompt_text(view, to_act, names)
    else:
        prompt = "The match is waiting for its players." if status == "open" else "The match is over."
    summary = "" if view is None else rules.summary_text(view, names)
    return Words(prompt, summary, [rules.label_action(view, action) for action in legal])
