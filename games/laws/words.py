"""A game must have words for whatever a client may ask about."""

from collections.abc import Iterator

from games.engine.texts import Label
from games.laws.histories import History
from games.laws.sample import Broken, Sample, spelled
from games.laws.twins import shown


def labels_are_total(sample: Sample) -> Iterator[None]:
    """Every legal action has a label."""
    for history, position, seat in sample.decisions(500):
        rules = history.rules
        for view in (rules.view(position.state, seat), rules.view(position.state, "all")):
            for action in rules.legal_actions(position.state):
                label = rules.label_action(view, action)
                if not (isinstance(label, Label) and isinstance(label.text, str) and label.text.strip()):
                    raise Broken(
                        f"The label of {spelled(action)} is {label!r}.",
                        "Make `label_action` return a `Label` with a text for every legal action.",
                        history.where(position),
                    )
        yield


def labels_are_unique(sample: Sample) -> Iterator[None]:
    """No two legal actions have the same label."""
    for history, position, seat in sample.decisions(500):
        rules = history.rules
        view, actions = rules.view(position.state, seat), dict[str, object]()
        for action in rules.legal_actions(position.state):
            text = rules.label_action(view, action).text
            if text in actions:
                raise Broken(
                    f"{spelled(actions[text])} and {spelled(action)} are both called {text!r}.",
                    "A player chooses by the text alone. Make `label_action` say how they differ.",
                    history.where(position),
                )
            actions[text] = action
        yield


def positions_have_words(sample: Sample) -> Iterator[None]:
    """Every viewer's facts and view can be put into words."""
    for history, position in sample.positions(500):
        rules, names = history.rules, _names(history)
        seat = rules.active(position.state)
        for viewer in history.viewers:
            view = rules.view(position.state, viewer)
            texts = [
                *(("describe", rules.describe(fact, names)) for fact in shown(rules, position.new, viewer)),
                ("summary_text", rules.summary_text(view, names)),
                ("progress_text", rules.progress_text(view)),
                ("prompt_text", "" if seat is None else rules.prompt_text(view, seat, names)),
            ]
            for method, text in texts:
                if not isinstance(text, str):
                    advice = "Return a string, which may be empty, for hidden values too."
                    raise Broken(f"`{method}` gives {text!r}.", advice, history.where(position))
            yield


def _names(history: History) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(history.seats)]


LAWS = (labels_are_total, labels_are_unique, positions_have_words)
