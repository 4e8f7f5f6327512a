"""A copy is no more public than its original, and erasure reaches it."""

import json
from importlib import import_module

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.record import signatures
from server.matches.models import Label
from tests.support.fixtures import sign_up
from tests.support.matches import all_decided, exported, seated


def ended(host, rival, **settings):
    return rival.do(all_decided(seated(host, rival, **settings), host, rival), "resign")


@pytest.mark.parametrize(
    ("parent", "seat", "fork"),
    [
        ("private", "me", "private"),
        ("unlisted", "open", "unlisted"),
        ("public", "me", "unlisted"),
        ("public", "open", "public"),
    ],
)
def test_a_fork_is_no_more_public_than_its_parent(ada, ben, parent, seat, fork):
    match, body = ended(ada, ben, visibility=parent), {"at": 4, "seats": ["me", seat]}
    assert ada.do(match, "fork", body)["visibility"] == fork
    assert ada.do(match, "fork", body | {"visibility": "public"})["visibility"] == "public"


def test_nor_is_an_import(ada, ben, nobody):
    export = exported(ada, ended(ada, ben, visibility="private"))
    assert nobody.refused("GET", f"/matches/{ada.post('/imports', export)['id']}")["status"] == 404
    assert nobody.read(ada.post("/imports?visibility=unlisted", export))["origin"] == "import"


def test_a_table_with_an_open_seat_can_be_found(ada, ben):
    table = ada.create(seats=["me", "open"])
    ada.create(seats=["me", "link"])
    assert [match["id"] for match in ben.all("/matches?joinable=true")] == [table["id"]]


@pytest.mark.parametrize("stored_by_a_former_release", [False, True])
def test_erasure_reaches_every_copy(ada, stored_by_a_former_release):
    leaver = sign_up("zebulon", "guest")
    match = ended(ada, leaver)
    export = exported(ada, match)
    fork = ada.do(ada.do(match, "fork", {"at": 4, "seats": ["me", "me"]}), "resign")
    copies = [ada.post("/imports", document) for document in (export, exported(ada, fork))]
    copies.append(ada.post("/imports", exported(ada, copies[0])))
    if stored_by_a_former_release:
        Label.objects.update(account=None)
    leaver.call("DELETE", "/me", {})
    if stored_by_a_former_release:
        connection.cursor().execute(import_module("server.matches.migrations.0006_label_account")._LINK)
    copies.append(ada.post("/imports", export))
    shown = json.dumps([[ada.read(copy), ada.events(copy), exported(ada, copy)] for copy in copies])
    assert ("zebulon" in shown, '"ada"' in shown) == (False, True)
    assert ada.read(copies[0])["provenance"] == "unsigned"


def test_a_changed_name_is_refused(ada, ben):
    forged = json.dumps(exported(ada, ended(ada, ben))).replace('"ben"', '"champion"')
    problem = ada.refused("POST", "/imports", forged.encode())
    assert (problem["code"], "signature" in problem["detail"]) == ("invalid_record", True)


def test_a_key_is_rotated_and_then_revoked(ada, ben):
    match = ended(ada, ben)
    [old] = ada.get("/server")["signing_keys"]
    with pytest.raises(CommandError, match="present key"):
        call_command("keys", "revoke", old)
    call_command("keys", "rotate")
    new, former = ada.get("/server")["signing_keys"]
    assert (former, signatures.signer(exported(ada, match))) == (old, new)
    with pytest.raises(CommandError, match="none of this server's"):
        call_command("keys", "revoke", "-a-key-may-begin-so")
    call_command("keys", "revoke", old)
    assert ada.get("/server")["signing_keys"] == [new]
