"""`view`, `redact`, `redact_action` and `reveals` must agree on what is secret."""

from collections.abc import Iterator
from random import Random

from games.laws.sample import Broken, Sample, difference, named, spelled
from games.laws.twins import shown


def views_keep_secrets(sample: Sample) -> Iterator[None]:
    """A view shows nothing that the facts hide."""
    for history, one, other, viewer, _, told_apart in sample.twins:
        rules = history.rules
        seats = [rules.active(position.state) for position in (one, other)]
        # At the end a view may show everything.
        if told_apart or None in seats:
            continue
        alike = f"Two games show {named(viewer)} the same facts"
        views = [rules.view(position.state, viewer) for position in (one, other)]
        if views[0] != views[1]:
            raise Broken(
                f"{alike}, but views that differ {difference(*views)}.",
                "Hide that value in `view`. If it may be known by now, put it in the fact that reveals it.",
                history.where(one),
            )
        if seats[0] != seats[1]:
            raise Broken(
                f"{alike}, but seat {seats[0]} is to act in one and seat {seats[1]} in the other.",
                "Everyone sees whose turn it is. Emit a fact that says so, or keep secrets out of `active`.",
                history.where(one),
            )
        if viewer == seats[0]:
            legal = [list(rules.legal_actions(position.state)) for position in (one, other)]
            if legal[0] != legal[1]:
                raise Broken(
                    f"{alike}, but legal actions that differ {difference(*legal)}.",
                    "Make `legal_actions` depend only on what the seat to act may know.",
                    history.where(one),
                )
        yield


def actions_keep_secrets(sample: Sample) -> Iterator[None]:
    """An action shows nothing that its facts hide."""
    for history, one, other, viewer, _, told_apart in sample.twins:
        if told_apart or one.seat is None or one.action == other.action:
            continue
        a, b = (history.rules.redact_action(position.action, one.seat, viewer) for position in (one, other))
        if a != b:
            raise Broken(
                f"Two actions of seat {one.seat} show {named(viewer)} the same facts, "
                f"but are shown themselves as {spelled(a)} and {spelled(b)}.",
                "Every event carries its action. Make `redact_action` put null for what `redact` hides.",
                history.where(one),
            )
        yield


def facts_keep_secrets(sample: Sample) -> Iterator[None]:
    """A fact shows nothing that the game goes on to treat as unknown."""
    for history, one, other, viewer, first, told_apart in sample.twins:
        rules = history.rules
        if not first or rules.active(one.state) is None:
            continue
        view = rules.view(one.state, viewer)
        if view != rules.view(other.state, viewer) or one.state == other.state:
            continue
        if told_apart and rules.view(one.state, "all") != rules.view(other.state, "all"):
            seen = [shown(rules, position.facts, viewer) for position in (one, other)]
            guesses = ([rules.determinize(view, facts, Random(seed)) for facts in seen] for seed in range(8))
            if all(a == b for a, b in guesses):
                news = [shown(rules, position.new, viewer) for position in (one, other)]
                raise Broken(
                    f"Two games give {named(viewer)} one view, but facts that differ {difference(*news)}.",
                    "Hide that value in `redact`. If it may be remembered, make `determinize` heed it.",
                    history.where(one),
                )
        yield


def undo_keeps_secrets(sample: Sample) -> Iterator[None]:
    """A move that showed its maker a secret cannot be undone."""
    for history, one, _, viewer, _, told_apart in sample.twins:
        rules = history.rules
        # Only a seat that is still to act may undo.
        if told_apart and viewer is not None and viewer == one.seat == rules.active(one.state):
            if not any(map(rules.reveals, one.new)):
                raise Broken(
                    f"Seat {viewer} learns a secret from {spelled(one.new)}, and could then undo its move.",
                    "Make `reveals` true for the fact that shows it.",
                    history.where(one),
                )
            yield


def all_see_everything(sample: Sample) -> Iterator[None]:
    """Nothing is redacted for the viewer "all"."""
    for history, position in sample.positions():
        rules = history.rules
        true = [position.action, position.new]
        action = None if position.seat is None else rules.redact_action(position.action, position.seat, "all")
        if (seen := [action, [rules.redact(fact, "all") for fact in position.new]]) != true:
            raise Broken(
                f"A move and its redaction differ {difference(true, seen)}.",
                'Make `redact` and `redact_action` return what they are given when `viewer` is "all".',
                history.where(position),
            )
        yield


LAWS = (views_keep_secrets, actions_keep_secrets, facts_keep_secrets, undo_keeps_secrets, all_see_everything)
