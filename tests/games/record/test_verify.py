"""Whatever is changed in an export, verification names the event. No database is needed for that."""

import copy
import hashlib
import hmac
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest

from games.catalog import GAMES
from games.engine.editions import bundled
from games.engine.errors import Invalid
from games.record import moves, seating
from games.record.clock import Clock
from games.record.draft import Draft
from games.record.events import Created
from games.record.export import Log, export
from games.record.fold import Replay
from games.record.moments import Moment
from games.record.ruleset import ruleset_of
from games.record.settings import Place
from games.record.verify import verify
from tests.support.matches import SHORTEST


def exported(record):
    """A recorded game's export, made by the pure code alone."""
    game = GAMES[record["game"]]
    ruleset = ruleset_of(bundled(game)["standard-1"], 1)
    options, places = ruleset.check(record["seats"], record["options"]), (Place("ada"),) * record["seats"]
    settings = (Clock(), "public", False, record["seed"], True, "created", "ada")
    created = Created(game.id, "standard-1", ruleset.edition.hash, 1, options, places, *settings)
    draft = Draft.new("match", created, ruleset, Moment(datetime(2030, 1, 1, tzinfo=UTC)))
    seating.start_if_full(draft)
    for action in record["actions"]:
        moves.act(draft, msgspec.convert(action, game.action_type), "player")
    return msgspec.json.decode(msgspec.json.encode(export(ruleset, [Log(draft.match, draft.events, {})])))


EXPORTS = {game: exported(record) for game, record in SHORTEST.items()}


@pytest.fixture
def document():
    return copy.deepcopy(EXPORTS["strawberry-ninja"])


def fault(document):
    with pytest.raises(Invalid) as refusal:
        verify(document)
    return refusal.value


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def changed(document, path, new):
    """A copy with one value replaced. Only what lies along the path is copied."""
    if not path:
        return new
    document = document.copy()
    document[path[0]] = changed(document[path[0]], path[1:], new)
    return document


def another(value):
    if isinstance(value, bool) or value is None:
        return not value
    return value + {int: 1, str: "x", list: [1]}[type(value)]


@pytest.mark.parametrize(("game", "samples"), [("strawberry-ninja", None), ("ninjato", 120)])
def test_changing_any_one_value_of_an_action_a_fact_or_the_result_names_its_event(game, samples):
    document = EXPORTS[game]
    assert verify(document).lineage[0].match.result.scores == tuple(SHORTEST[game]["result"]["scores"])
    spots = [
        (path, value)
        for path, value in leaves(document["events"])
        if path[0] and path[1] not in ("text", "at")
    ]
    for path, value in Random(1).sample(spots, samples or len(spots)):
        found = fault(changed(document, ("events", *path), another(value)))
        assert (found.path[:2], f"Event {path[0] + 1} is wrong" in found.detail) == (
            ("events", path[0]),
            True,
        ), path


@pytest.mark.parametrize("game", EXPORTS)
def test_no_action_can_be_swapped_for_another_legal_one(game):
    document, rng = EXPORTS[game], Random(2)
    ruleset, [log], _ = verify(document)
    replay = Replay("match", log.events[0], ruleset).extend(log.events[1:2])
    for index, event in enumerate(log.events[2:-1], 2):
        others = [
            a for a in ruleset.rules.legal_actions(replay.match.position.state) if a != event.change.action
        ]
        if others:
            action = msgspec.json.decode(msgspec.json.encode(rng.choice(others)))
            assert fault(changed(document, ("events", index, "action"), action)).path[:2] == ("events", index)
        replay.add(event)


def test_no_value_of_any_type_anywhere_crashes_the_verifier():
    document, rng, refused = EXPORTS["strawberry-ninja"], Random(3), 0
    strange = [None, True, -1, 2**53, 0.5, "", "x", [], [[]], {}, {"type": []}, "9999-12-31T23:59:59-23:59"]
    paths = sorted({path[:cut] for path, _ in leaves(document) for cut in range(1, len(path) + 1)}, key=str)
    for path in paths:
        for value in rng.sample(strange, 3):
            try:
                verify(changed(document, path, value))
            except Invalid:
                refused += 1
    assert refused > 2 * len(paths)


@pytest.mark.parametrize(
    ("path", "value", "pointer"),
    [
        (("seed",), "another", "/seed"),
        (("seed_commitment",), "0" * 64, "/seed"),
        (("result", "scores", 0), 9, "/result/scores/0"),
        (("status",), "aborted", "/status"),
        (("rules_version",), 99, "/rules_version"),
        (("event_schema",), 99, "/event_schema"),
        (("edition_data", "field", "catnip", "copies"), 3, "/edition_data"),
        (("seats", 0, "level"), "hard", "/seats/0/level"),
        (("events", 2, "by"), "ai", "/events/2/by"),
        (("events", 2, "by"), "timeout", "/events/2/by"),
        (("events", 3, "at"), "2029-01-01T00:00:00Z", "/events/3/at"),
    ],
)
def test_what_stands_around_the_events_is_checked_too(document, path, value, pointer):
    assert fault(changed(document, path, value)).pointer == pointer


def test_another_seed_with_its_own_commitment_gives_other_draws(document):
    document["seed"] = document["events"][0]["seed"] = "another"
    document["seed_commitment"] = hashlib.sha256(b"another").hexdigest()
    assert "/facts/" in fault(document).pointer


def test_events_can_be_neither_dropped_nor_added(document):
    events = document["events"]
    assert "missing" in fault(document | {"events": events[:-1]}).detail
    assert "before the match has ended" in fault(document | {"events": events[:-2]}).detail
    assert fault(document | {"events": events[:4] + events[5:]}).pointer == "/events/4/version"
    extra = events[-2] | {"version": len(events) + 1}
    assert "already ended" in fault(document | {"events": [*events, extra]}).detail


def test_names_sentences_and_unknown_fields_prove_nothing_and_do_no_harm(document):
    document["seats"][0]["name"] = "<b>Grace</b>"
    document["events"][2] |= {"text": "anything", "comment": "a good move"}
    assert verify(document | {"note": 1}).lineage[0].people["ada"].name == "<b>Grace</b>"


def test_the_documented_draw_function_gives_the_recorded_deal():
    document = EXPORTS["ninjato"]
    pile = sorted(
        int(card) for card, copies in document["edition_data"]["dojo"].items() for _ in range(copies)
    )
    dealt = []
    for n in range(4):
        digest = hmac.digest(document["seed"].encode(), f"0:dojo:{n}".encode(), "sha256")
        dealt.append(pile.pop(int.from_bytes(digest, "big") % len(pile)))
    hand = next(fact for fact in document["events"][1]["facts"] if fact["type"] == "hand_dealt")
    assert hand["cards"] == sorted(dealt)
