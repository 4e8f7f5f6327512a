from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from events.sql import query
from games.catalog import GAMES
from games.engine import editions
from server.matches.storage import service_time
from tests.support.matches import all_decided, exported, lines, play, recorded, seated

PROJECTIONS = ("snapshot", "listing", "participant")


def rebuild(*arguments):
    output = StringIO()
    call_command("rebuild", *arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def everything(ada, ben, clock, no_limits):
    """Makes matches of every kind, and returns a function that reads all that the API says of them."""
    service_time.beat()
    rated = all_decided(seated(ada, ben, rated=True), ada, ben)
    clock.shift(100)
    service_time.beat()
    play(seated(ada, ben, clock={"move_seconds": 1, "bank_seconds": 60}), ada, ben, moves=4)
    ada.post("/imports", exported(ada, recorded(ada)))
    ada.do(rated, "resign")
    ben.do(rated, "rematch")

    def read():
        matches = [ada.read(match) for match in ada.all("/matches")]
        listed = [ada.all(f"/matches?{name}=true") for name in ("my_turn", "invited")]
        return matches, listed, lines(ada.send("GET", "/exports")), ada.get("/players/ben")

    return read


def test_everything_is_recreated_from_the_events_alone(everything):
    before = everything()
    assert "no differences" in rebuild("--check")
    for table in (*PROJECTIONS, "ending", "rating", "rating_change"):
        query(f"DELETE FROM {table}")
    assert "mended" in rebuild()
    assert everything() == before
    assert "no differences" in rebuild("--check")


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE snapshot SET due = due + 1", "snapshot differs in due"),
        ("UPDATE snapshot SET body = 'x'", "snapshot differs in body"),
        ("UPDATE snapshot SET version = version + 1", "snapshot differs in version"),
        ("UPDATE listing SET public = NOT public", "listing differs in public"),
        ("UPDATE ending SET number = number + 7", "ending differs in number"),
        ("UPDATE ending SET match_id = 'other'", "ending differs in match_id"),
        ("DELETE FROM participant WHERE invited", "participant has 1 rows instead of 2"),
        ("UPDATE listing SET id = 'stray' WHERE status = 'open'", "stray: listing has 1 rows"),
    ],
)
def test_check_names_a_difference_and_changes_nothing(everything, damage, named):
    before = everything()
    query(damage)
    for _ in range(2):
        output = StringIO()
        with pytest.raises(CommandError, match="differences"):
            call_command("rebuild", "--check", stdout=output)
        assert named in output.getvalue()
    rebuild()
    assert everything() == before


def test_another_releases_snapshots_are_passed_over_and_renewed(everything):
    before = everything()
    query("UPDATE snapshot SET layout = 1, body = 'unreadable'")
    assert everything() == before
    assert "no differences" in rebuild("--check") + rebuild()
    assert query("SELECT count(*) FROM snapshot WHERE layout = 1") == [(0,)]


def test_stored_matches_replay_unchanged_when_the_rules_change_under_them(everything, ada, monkeypatch):
    def history():
        return [ada.events(match, "&include=state") for match in ada.all("/matches")]

    before = history()
    for game in GAMES.values():
        rules = type(game.rules(editions.bundled(game)["standard-1"].cards, 1))
        for judgement in ("set_up", "decide"):
            monkeypatch.setattr(rules, judgement, lambda *_: pytest.fail("a replay asked the rules"))
        monkeypatch.setattr(rules, "legal_actions", lambda *_: ())
    monkeypatch.setattr("server.matches.storage.editions.bundled", lambda game: {})
    assert history() == before
    assert "no differences" in rebuild("--check")


def test_an_operator_can_abort_a_match(ada):
    match = ada.create()
    call_command("abort_match", match["id"], stdout=StringIO())
    assert ada.read(match)["abort_reason"] == "operator"
    for match_id, cause in (("nothing", "no such match"), (recorded(ada)["id"], "already finished")):
        with pytest.raises(CommandError, match=cause):
            call_command("abort_match", match_id)
