import pytest

from server.accounts.moderation import set_moderator
from tests.support.accounts import PASSWORD, cheap_passwords, log_in, new_bot, register  # noqa: F401
from tests.support.background import rebuild
from tests.support.matches import all_decided, seated

ACTIONS = "/moderation/actions"


def act(moderator, type, target, **more):
    return moderator.post(ACTIONS, {"type": type, "target": target, **more})


def refusal(moderator, type, target):
    return moderator.refused("POST", ACTIONS, {"type": type, "target": target})["code"]


def beats(winner, loser):
    return loser.do(all_decided(seated(winner, loser, rated=True), winner, loser), "resign")


def test_a_ban_follows_a_new_name_and_is_logged_with_its_lifting(ada, mod):
    ada.call("PATCH", "/me", {"username": "innocent"})
    ban = act(mod, "ban", "ada", reason="Abuse.")
    assert (ban["target"], ban["reason"], ban["moderator"]["id"]) == (ada.id, "Abuse.", mod.id)
    assert ada.refused("GET", "/me")["code"] == "account_suspended"
    [found] = mod.all("/moderation/accounts?q=AD")
    assert (found["username"], found["former_names"], found["suspended"]) == ("innocent", ["ada"], True)
    act(mod, "lift_ban", ada.id)
    assert [each["type"] for each in mod.all(ACTIONS + "?limit=1")] == ["lift_ban", "ban"]
    assert [each["type"] for each in ada.get("/me/data")["moderation"]] == ["ban", "lift_ban"]
    assert mod.id not in str(ada.get("/me/data"))


@pytest.mark.parametrize(("q", "found"), [("", 3), ("%25", 0), ("_", 0), ("@ben", 1), ("{id}", 1), ("n", 2)])
def test_the_search_takes_text_as_text(ada, ben, mod, q, found):
    assert len(mod.all(f"/moderation/accounts?limit=1&q={q.format(id=ada.id)}")) == found


def test_a_withdrawn_name_is_nobodys_again_but_still_logs_its_owner_in(nobody, mod):
    rude = register("rude-word")
    renamed = act(mod, "rename", "rude-word")
    name = rude.get("/me")["username"]
    assert name.startswith("player-")
    assert renamed["detail"] == f"rude-word became {name}."
    assert log_in("rude-word").username == name
    assert rude.refused("PATCH", "/me", {"username": "Rude_w0rd"})["code"] == "name_taken"
    taken = nobody.refused("POST", "/accounts", {"username": "rude-word", "password": PASSWORD})
    assert taken["code"] == "name_taken"


def test_a_match_is_aborted_unless_it_has_finished(ada, ben, mod):
    running = seated(ada, ben, visibility="private")
    act(mod, "abort_match", running["id"])
    assert ada.read(running)["abort_reason"] == "operator"
    assert refusal(mod, "abort_match", beats(ada, ben)["id"]) == "match_not_running"


@pytest.mark.parametrize(
    "type", ["ban", "rename", "remove_message", "abort_match", "void_results", "close_report"]
)
def test_an_unknown_target_is_refused_and_not_logged(mod, type):
    assert refusal(mod, type, "nothing") == "not_found"
    assert mod.all(ACTIONS) == []


def test_a_running_match_is_seen_as_by_any_spectator(ada, ben, cleo, mod):
    match = seated(ada, ben, visibility="public")
    assert mod.read(match)["state"] == cleo.read(match)["state"]
    for path in ("?seat=all", "?seat=0", "/messages", "/export"):
        assert mod.send("GET", f"/matches/{match['id']}{path}").status_code in (403, 409)


@pytest.mark.parametrize("through_bot", [False, True])
def test_nobody_moderates_their_own_match(ada, ben, mod, through_bot):
    set_moderator("ben", True)
    own = new_bot(mod, "robo") if through_bot else mod
    beats(ada, own)
    match = seated(ada, own)
    message = ada.do(match, "messages", {"text": "hi"})
    report = own.post("/reports", {"username": "ada", "reason": "abuse", "message_id": message["id"]})
    rating = ada.get("/players/ada")["ratings"]
    targets = {"abort_match": match["id"], "remove_message": message["id"], "close_report": report["id"]}
    for type, target in {**targets, "void_results": "ada", "ban": own.id, "rename": own.id}.items():
        assert refusal(mod, type, target) == "forbidden", type
    assert (ada.get("/players/ada")["ratings"], mod.all(ACTIONS)) == (rating, [])


def test_the_only_moderator_may_close_a_report_about_their_own_match(ada, mod):
    report = mod.post("/reports", {"username": "ada", "reason": "abuse", "match_id": seated(ada, mod)["id"]})
    act(mod, "close_report", report["id"])
    assert mod.all("/moderation/reports?status=open") == []


def test_a_banned_player_and_their_bot_are_told_why(mod):
    ada = register("ada")
    bot = new_bot(ada, "robo")
    act(mod, "ban", "ada", reason="Abuse.")
    logging_in = ada.refused("POST", "/login", {"username": "ada", "password": PASSWORD})
    for problem in (ada.refused("GET", "/me"), bot.refused("GET", "/me"), logging_in):
        assert (problem["code"], problem["params"]) == ("account_suspended", {"why": "Abuse."})


def test_a_moderator_is_beyond_the_others_and_can_be_dismissed(ada, mod):
    set_moderator("ada", True)
    assert ada.get("/me")["moderator"] is True
    assert refusal(mod, "ban", "ada") == "forbidden"
    set_moderator("ada", False)
    assert refusal(ada, "ban", "mona") == "forbidden"


def test_voiding_repays_the_victim_shows_in_their_history_and_survives_a_rebuild(ada, ben, mod):
    match = beats(ada, ben)
    assert act(mod, "void_results", "ada")["detail"] == "Matches voided: 1. Players repaid: 1."
    assert rebuild(check=True) == []
    [rating] = ben.get("/players/ben")["ratings"]
    lost, repaid = rating["history"]
    assert (rating["rating"], repaid["change"]) == (1500, -lost["change"])
    assert (repaid["correction"], repaid["match_id"]) == ("refund", match["id"])
    assert [row["name"] for row in ben.all("/leaderboards/ninjato?kind=player")] == ["ben"]
    assert act(mod, "void_results", "ada")["detail"] == "Matches voided: 0. Players repaid: 0."


def test_erasing_an_account_does_not_save_its_results(ben, mod):
    cheat = register("cheat")
    beats(cheat, ben)
    cheat.call("DELETE", "/me", {"current_password": PASSWORD})
    act(mod, "void_results", cheat.id)
    assert ben.get("/players/ben")["ratings"][0]["rating"] == 1500
