"""What each release stored still opens, whole. What is in these folders is never changed or removed."""

import json
from collections import Counter
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from games.record import codec, signatures
from games.record.verify import verify
from server.notices.webhooks.models import Destination
from tests.formats.scene import DEVICE, PASSWORD
from tests.formats.seen import assert_still_seen, unpacked
from tests.support import tournaments
from tests.support.accounts import log_in
from tests.support.background import rebuild, work
from tests.support.client import Api
from tests.support.commands import succeeds
from tests.support.database import django_on
from tests.support.matches import exported, play, recorded
from tests.support.notices import deliver_all
from tests.support.receiver import dns, receiver  # noqa: F401

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda folder: int(folder.name))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
each_since_the_second = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)


@pytest.fixture
def kept(release, databases, django_db_blocker, no_limits):
    """What was noted beside a release's backup. That is restored, and Django uses it."""
    with databases.empty() as url, django_on(url, django_db_blocker):
        env = {"DATABASE_URL": url, "TATAMI_SECRET_KEY": "x"}
        succeeds("restore", release / "database.dump", "--nothing-lost", env=env)
        yield unpacked(release / "seen.json.gz")[0]


def players(kept):
    """One by a stored token, and one by a stored password."""
    return Api(kept["token"], kept["seen"]["/me"]["id"]), log_in("ben", PASSWORD)


@each_release
def test_its_database_reads_the_same_rebuilds_and_plays_on(kept):
    work("retry")
    assert_still_seen(Api(kept["token"]), kept["seen"])
    assert rebuild(check=True) == []
    ada, ben = players(kept)
    feed = Api().all("/feed?limit=1000")
    told = Counter(entry["match_id"] for entry in feed if entry["type"] == "match_event")
    assert told == {match["id"]: match["version"] for match in Api().all("/matches")}
    assert "ada" in [entry.get("name") for entry in feed]
    for match in ada.all("/matches?mine=true"):
        if match["ended_at"]:
            verify(exported(ada, match))
    running = ada.all("/matches?mine=true&status=running")
    assert running
    for match in running:
        assert play(match, ada, ben)["version"] > match["version"]


@pytest.mark.slow
@each_since_the_second
def test_its_tournament_secrets_and_keys_still_work(release, kept, receiver):  # noqa: F811
    ada, ben = players(kept)
    [cup] = ada.all("/tournaments?status=running")
    [match] = tournaments.running(ada, cup)

    Destination.objects.exclude(channel__in=["standard", "web_push"]).delete()
    for channel in ("standard", "web_push"):
        Destination.objects.filter(channel=channel).update(address=f"{receiver.url}/{channel}")
    ben.do(match, "messages", {"text": "Still here?"})
    deliver_all()
    last = {request.path.rpartition("/")[2]: request for request in receiver.received}
    hook = Webhook(kept["webhook_secret"]).verify(last["standard"].body, last["standard"].headers)
    assert match["id"] in json.dumps(hook)
    assert json.loads(DEVICE.decrypt(last["web_push"].body))["match_id"] == match["id"]

    tournaments.play_out(cup, ada, ben)
    assert tournaments.read(ada, cup)["status"] == "finished"
    assert tournaments.table(ada, cup)["ada"]["points"] == 2

    signers = {signatures.signer(export) for export in unpacked(release / "exports.jsonl.gz")}
    assert signers == {None, signatures.signer(exported(ada, match))}

    recovery = {"username": "ada", "code": kept["recovery_code"], "password": "another password"}
    assert Api().post("/recoveries", recovery)["account"]["id"] == ada.id


@each_release
def test_its_exports_verify_and_import(release, ada, no_limits):
    exports = unpacked(release / "exports.jsonl.gz")
    kinds = {event["type"] for export in exports for event in export["events"]}
    assert kinds >= {"joined", "left", "undone", "resigned", "forfeited", "finished", "aborted"}
    for export in exports:
        copy = ada.post("/imports", export)
        assert (copy["version"], copy["result"]) == (len(export["events"]), export["result"])
        assert copy["signed_by"] == (export.get("signature") or {}).get("key")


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
    assert rebuild(check=True) == []
    export = exported(ada, match)
    export["event_schema"] -= 1
    del export["signature"]
    for event in export["events"][2:-1]:
        event["player"] = event.pop("seat")
    assert ada.post("/imports", export)["result"] == match["result"]
