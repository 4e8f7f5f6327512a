"""What each release stored still opens, whole. These folders are never changed or removed."""

import gzip
import json
from pathlib import Path

import pytest

from games.record import codec
from games.record.verify import verify
from games.server.matches.storage import rebuilding
from tests.formats.freeze import PASSWORD, what_users_see
from tests.support.client import Api
from tests.support.commands import succeeds
from tests.support.database import django_on
from tests.support.matches import exported, recorded

RELEASES = sorted(folder for folder in Path(__file__).parent.iterdir() if folder.name.isdigit())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def unpacked(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


def assert_holds(now, then, where=""):
    """Answers may have grown."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_holds(now[name], value, f"{where}/{name}")
    elif isinstance(then, list):
        for index, (item, value) in enumerate(zip(now, then, strict=True)):
            assert_holds(item, value, f"{where}/{index}")
    else:
        assert now == then, where


@each_release
def test_its_database_reads_the_same_rebuilds_and_plays_on(release, databases, django_db_blocker, no_limits):
    [kept] = unpacked(release / "seen.json.gz")
    with databases.empty() as url, django_on(url, django_db_blocker):
        succeeds("restore", release / "database.dump", env={"DATABASE_URL": url, "TATAMI_SECRET_KEY": "x"})
        ada = Api(kept["token"])
        assert_holds(what_users_see(ada), kept["seen"])
        assert list(rebuilding.rebuild(check=True)) == []
        for match in ada.all("/matches?mine=true"):
            if match["ended_at"]:
                verify(exported(ada, match))
        ben = Api(Api().post("/login", {"username": "ben", "password": PASSWORD})["token"])
        [running] = ada.all("/matches?status=running")
        mover = ada if running["to_act"] == 0 else ben
        assert mover.act(mover.read(running))["version"] == running["version"] + 1


@each_release
def test_its_exports_verify_and_import(release, ada, no_limits):
    exports = unpacked(release / "exports.jsonl.gz")
    kinds = {event["type"] for export in exports for event in export["events"]}
    assert kinds >= {"joined", "left", "undone", "resigned", "forfeited", "finished", "aborted"}
    for export in exports:
        copy = ada.post("/imports", export)
        assert (copy["version"], copy["result"]) == (len(export["events"]), export["result"])


@each_release
def test_its_edition_keeps_its_id(release, ada):
    [used] = {export["edition"] for export in unpacked(release / "exports.jsonl.gz")} - {"standard-1"}
    assert ada.post("/games/strawberry-ninja/editions", (release / "edition.toml").read_bytes())["id"] == used


def test_events_and_exports_of_a_former_schema_are_upcast(ada, monkeypatch):
    """Play under a schema that calls an action's seat `player`, and read under the next one."""
    encode = codec.encode
    with monkeypatch.context() as former:
        former.setattr(codec, "encode", lambda change: encode(change).replace('{"seat":', '{"player":', 1))
        match = recorded(ada)
    assert ada.refused("GET", f"/matches/{match['id']}/events")["code"] == "internal_error"

    def upcast(game, kind, body):
        return {("seat" if name == "player" else name): value for name, value in body.items()}

    monkeypatch.setitem(codec.UPCASTS, codec.SCHEMA, upcast)
    monkeypatch.setattr(codec, "SCHEMA", codec.SCHEMA + 1)
    assert {event["seat"] for event in ada.events(match)[2:-1]} == {0, 1}
    assert list(rebuilding.rebuild(check=True)) == []
    export = exported(ada, match)
    export["event_schema"] -= 1
    for event in export["events"][2:-1]:
        event["player"] = event.pop("seat")
    assert ada.post("/imports", export)["result"] == match["result"]
