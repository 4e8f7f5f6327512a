"""Every path and filter finds a player in the same way, and none shows a banned name."""

from urllib.parse import quote

import pytest

from server.accounts import moderation, names
from server.accounts.models import FormerName
from tests.support.accounts import PASSWORD, cheap_passwords, log_in, new_bot, new_guest, register  # noqa: F401
from tests.support.fixtures import sign_up
from tests.support.ladder import finish
from tests.support.matches import all_decided, exported, seated


def rename(account, name):
    account.call("PATCH", "/me", {"username": name})


def found(caller, player):
    return caller.get(f"/players/{quote(player)}")["id"]


@pytest.mark.parametrize("form", ["Lovelace", "@lovelace", " lovelace ", " @ADA ", "{id}", "@{id}"])
def test_each_form_names_the_same_player(ada, ben, form):
    match = ada.create(visibility="public")
    rename(ada, "Lovelace")
    player = form.format(id=ada.id)
    assert found(ben, player) == ada.id
    assert ben.get(f"/players/{quote(player)}/ratings/ninjato")["results"] == []
    assert [each["id"] for each in ben.all(f"/matches?player={quote(player)}")] == [match["id"]]
    assert ben.create(seats=["me", "@" + player.strip(" @")])["seats"][1]["account_id"] == ada.id


def test_an_id_wins_over_a_name_even_once_it_is_erased(ada):
    guest = new_guest()
    impostor = sign_up(guest.id)
    assert (found(ada, guest.id), found(ada, "@" + guest.id)) == (guest.id, impostor.id)
    guest.call("DELETE", "/me")
    assert ada.refused("GET", f"/players/{guest.id}")["detail"] == "That account has been erased."


def test_a_current_name_wins_and_then_its_last_holder(ada, ben, cleo):
    rename(ada, "first")
    rename(ben, "ada")
    assert found(cleo, "ada") == ben.id
    rename(ben, "second")
    assert found(cleo, "ada") == ben.id


def test_only_the_latest_former_names_are_kept_and_erasure_takes_those(db, monkeypatch):
    monkeypatch.setattr(names, "FORMER_NAMES_KEPT", 2)
    guest = new_guest()
    for name in ("one", "two", "one", "three"):
        rename(guest, name)
    assert set(FormerName.objects.values_list("name", flat=True)) == {"one", "two"}
    guest.call("DELETE", "/me")
    assert not FormerName.objects.exists()


def test_logging_in_ignores_spaces_and_takes_no_former_name(nobody):
    ada = register(" ada ")
    assert (ada.username, log_in("ada ").id) == ("ada", ada.id)
    rename(ada, "lovelace")
    assert nobody.send("POST", "/login", {"username": "ada", "password": PASSWORD}).status_code == 401


@pytest.mark.parametrize(
    ("player", "cause"), [("ai:nobody", "AI level"), ("a b", "neither a name nor an id")]
)
def test_what_can_name_no_account_is_refused_with_the_cause(nobody, player, cause):
    for path in (f"/players/{quote(player)}", f"/matches?player={quote(player)}"):
        assert cause in nobody.refused("GET", path)["detail"]


def test_a_ban_withdraws_tables_invitations_seats_and_queue_entries(ada, ben):
    robo = new_bot(ada, "robo")
    called_off = [
        ada.create(seats=["me", "open"], rated=True),
        robo.create(seats=["me", "@ben"]),
        ben.create(seats=["me", "@ada"]),
    ]
    joined, running = ada.do(ben.create(seats=["me", "open", "open"]), "join"), seated(ben, ada)
    ada.post("/queue", {"game": "ninjato", "players": 2, "pace": "daily"})
    moderation.set_suspended("ada", True)
    assert {ben.read(match)["status"] for match in called_off} == {"aborted"}
    assert [seat["status"] for seat in ben.read(joined)["seats"]] == ["playing", "open", "open"]
    assert ben.read(running)["status"] == "running"
    moderation.set_suspended("ada", False)
    assert ada.all("/queue") == []


def test_a_banned_name_shows_nowhere_until_the_ban_is_lifted(ben):
    rude = sign_up("rudeword")
    match = rude.do(all_decided(seated(ben, rude, visibility="public"), ben, rude), "resign")
    copy = ben.post("/imports", exported(ben, match))
    finish(rude.id, "easy")
    ben.post("/blocks", {"username": "rudeword"})
    paths = ["/matches", "/blocks", "/leaderboards/ninjato", f"/players/{rude.id}"]
    paths += [f"/matches/{each['id']}{part}" for each in (match, copy) for part in ("", "/events", "/export")]

    def showing():
        return [path for path in paths if b"rudeword" in ben.send("GET", path).content]

    moderation.set_suspended("rudeword", True)
    assert showing() == []
    assert ben.read(match)["seats"][1]["name"] == "Suspended player"
    moderation.set_suspended(rude.id, False)
    assert showing() == paths
