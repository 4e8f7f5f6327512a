"""Who vouches for a match, on its way out and back in."""

import base64
import gzip
import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import to_builtins

from events.sql import query
from games.record import signatures
from server.accounts.models import Account
from server.matches.models import Label
from tests.support.background import rebuild
from tests.support.commands import succeeds
from tests.support.environment import ROOT
from tests.support.live import Remote
from tests.support.matches import all_decided, exported, lines, run_workers, seated

pytestmark = pytest.mark.usefixtures("no_limits")

UNSIGNED = ("unsigned", None)
STRANGER = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))


@pytest.fixture
def match(ada, ben):
    return ben.do(all_decided(seated(ada, ben), ada, ben), "resign")


@pytest.fixture
def export(ada, match):
    return exported(ada, match)


def vouched(match):
    return match["provenance"], match["signed_by"]


def signed_by_stranger(export):
    return export | {"signature": to_builtins(signatures.sign(export, STRANGER))}


def test_anyone_can_check_an_export_with_the_servers_key(ada, match, export):
    [key] = ada.get("/server")["signing_keys"]
    [in_bulk] = lines(ada.send("GET", "/exports"))
    signature = export.pop("signature")
    assert (signature["key"], in_bulk["signature"], vouched(match)) == (key, signature, ("played_here", None))
    # With ASCII keys and whole numbers, this is the form of RFC 8785.
    whole = json.loads(json.dumps(export), parse_float=lambda text: int(float(text)))
    canonical = json.dumps(whole, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    public, value = (base64.urlsafe_b64decode(text + "==") for text in (key, signature["value"]))
    Ed25519PublicKey.from_public_bytes(public).verify(value, canonical)
    assert vouched(ada.post("/imports", in_bulk)) == ("signed", key)


def test_the_key_survives_a_restore_under_a_new_secret_key(server, databases, start_stack, tmp_path):
    guest = Remote(server.url)
    path = f"/matches/{guest.do(guest.create(), 'resign')['id']}/export"
    signature = guest.get(path)["signature"]
    succeeds("backup", tmp_path / "dump", env={"DATABASE_URL": server.database_url})
    with databases.empty() as url:
        env = {"DATABASE_URL": url, "TATAMI_SECRET_KEY": "another secret key " * 3}
        succeeds("restore", tmp_path / "dump", env=env)
        restored = Remote(start_stack(env, ["web"], database_url=url).url, sign_up=False)
        assert restored.get("/server")["signing_keys"] == [signature["key"]]
        assert restored.get(path)["signature"] == signature


def test_an_import_stays_signed_however_it_was_saved_and_through_a_rebuild(cleo, export):
    saved = json.dumps(json.loads(json.dumps(export), parse_int=float), indent=2, sort_keys=True)
    copy, signed = cleo.post("/imports", saved.encode("utf-16")), ("signed", export["signature"]["key"])
    for table in ("snapshot", "listing", "participant"):
        query(f"DELETE FROM {table}")
    assert rebuild(check=False)
    [listed] = cleo.all("/matches?origin=import")
    assert [vouched(each) for each in (copy, listed, cleo.read(copy), cleo.read(copy, "?at=1"))] == [
        signed
    ] * 4


def test_a_changed_export_or_signature_is_refused(cleo, export):
    key, value = export["signature"].values()
    renamed = [export["seats"][0] | {"name": "champion"}, export["seats"][1]]
    claiming = [export["events"][0] | {"signed_by": key}, *export["events"][1:]]
    bad = ["yes", {}, {"key": key, "value": 1}, {"key": "é", "value": value}, {"key": key, "value": ""}]
    bad += [{"key": signatures.public_key(STRANGER), "value": value}, {"key": key, "value": f"{value}!"}]
    for change in (
        {"seats": renamed},
        {"events": claiming},
        {"more": 1},
        *({"signature": each} for each in bad),
    ):
        assert "signature is BAD" in cleo.refused("POST", "/imports", export | change)["detail"], change
        assert vouched(cleo.post("/imports", export | change | {"signature": None})) == UNSIGNED, change


def test_a_strangers_signature_is_shown_as_theirs_unless_a_name_was_cut(cleo, export):
    export["seats"][0]["name"] = "x" * 64
    assert vouched(cleo.post("/imports", signed_by_stranger(export))) == (
        "signed",
        signatures.public_key(STRANGER),
    )
    export["seats"][0]["name"] += "x"
    assert vouched(cleo.post("/imports", signed_by_stranger(export))) == UNSIGNED


def test_the_largest_integer_of_an_edition_can_be_signed():
    assert signatures.signer(signed_by_stranger({"n": 2**53})) == signatures.public_key(STRANGER)


def test_an_import_with_a_hidden_or_erased_name_does_not_look_unchanged(cleo, export):
    copy = cleo.post("/imports", export)
    Account.objects.filter(username="ben").update(suspended=True)
    assert vouched(cleo.read(copy)) == UNSIGNED
    Account.objects.update(suspended=False)
    assert vouched(cleo.read(copy))[0] == "signed"
    Label.objects.filter(name="ben").update(name=None)
    assert (cleo.read(copy)["seats"][1]["name"], vouched(cleo.read(copy))) == ("Deleted player", UNSIGNED)


def test_nothing_that_descends_from_an_import_is_signed(ada, match, export):
    def fork(parent):
        started = len(ada.events(parent)) - 2
        return ada.do(ada.do(parent, "fork", {"at": max(2, started), "seats": ["me", "me"]}), "resign")

    copy = ada.post("/imports", export)
    child = fork(copy)
    signed = ["signature" in exported(ada, each) for each in (fork(match), copy, child, fork(child))]
    assert (signed, vouched(child)) == ([True, False, False, False], ("played_here", None))
    assert vouched(ada.post("/imports", exported(ada, copy))) == UNSIGNED


def test_a_released_export_opens_as_unsigned_and_a_refused_file_has_its_cause(ada):
    packed = (ROOT / "tests/formats/1/exports.jsonl.gz").read_bytes()
    first, second, *_ = gzip.decompress(packed).splitlines()
    assert vouched(ada.post("/imports", first)) == UNSIGNED
    assert "gzip" in ada.refused("POST", "/imports", packed)["detail"]
    assert "a second document" in ada.refused("POST", "/imports", first + second)["detail"]


def test_the_text_names_the_ai_that_plays_on_for_a_seat(ada, ben, cleo):
    match = all_decided(seated(ada, ben, cleo), ada, ben, cleo)
    left = ben.do(match, "resign")["version"]
    while not any(event["by"] == "ai" for event in ada.events(match)):
        for player in (ada, cleo):
            if (seen := player.read(match))["legal_actions"]:
                player.act(seen)
        run_workers()
    bens = [event for event in ada.events(match) if event["type"] == "action" and event["seat"] == 1]
    assert {(event["version"] > left, "Medium AI (for ben)" in event["text"]) for event in bens} == {
        (False, False),
        (True, True),
    }
    assert ada.read(match, f"?at={left - 1}")["seats"][1]["status"] == "playing"
