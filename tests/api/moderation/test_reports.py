from server.accounts.moderation import set_moderator
from tests.support.accounts import new_bot, new_guest
from tests.support.matches import recorded, seated


def test_a_report_keeps_its_evidence_through_a_new_name_and_a_removal(ada, ben, mod):
    match = seated(ada, ben, visibility="private")
    message = ben.do(match, "messages", {"text": "<b>rude</b>"})
    ada.post("/blocks", {"username": "ben"})
    made = ada.post(
        "/reports", {"username": "ben", "reason": "abuse", "text": "See.", "message_id": message["id"]}
    )
    ben.call("PATCH", "/me", {"username": "innocent"})
    mod.post("/moderation/actions", {"type": "remove_message", "target": message["id"]})

    [report] = mod.all("/moderation/reports?status=open")
    assert report.items() >= made.items()
    assert (report["username"], report["message"], report["match_id"]) == ("ben", "<b>rude</b>", match["id"])
    assert (report["account"]["username"], report["reporter"]["username"]) == ("innocent", "ada")
    assert (report["match"]["status"], report["match"]["viewer"], report["match"]["seed"]) == (
        "running",
        None,
        None,
    )
    assert "state" not in report["match"]
    assert not report["message_stands"]
    assert made["id"] not in str(ben.get("/me/data"))

    mod.post("/moderation/actions", {"type": "close_report", "target": made["id"]})
    assert mod.all("/moderation/reports?status=open") == []
    assert [each["status"] for each in mod.all("/moderation/reports?status=closed")] == ["closed"]


def test_evidence_must_be_theirs_and_known_to_the_reporter(ada, ben, cleo):
    shared, apart = seated(ada, ben), seated(ben, cleo, visibility="private")
    own, overheard, theirs = (
        author.do(match, "messages", {"text": "hi"})["id"]
        for author, match in ((ada, shared), (ben, apart), (ben, shared))
    )
    for evidence, code in [
        ({"username": "ada"}, "invalid_request"),
        ({"username": "zed"}, "not_found"),
        ({"reason": "dislike"}, "invalid_request"),
        ({"text": "x" * 2001}, "invalid_request"),
        ({"message_id": own}, "invalid_request"),
        ({"message_id": overheard}, "not_found"),
        ({"message_id": theirs, "match_id": apart["id"]}, "invalid_request"),
        ({"match_id": apart["id"]}, "not_found"),
        ({"match_id": ada.create()["id"]}, "invalid_request"),
    ]:
        body = {"username": "ben", "reason": "abuse", **evidence}
        assert ada.refused("POST", "/reports", body)["code"] == code, evidence


def test_a_repeat_under_one_key_is_one_report_and_many_are_limited(ada, ben, mod):
    body = {"username": "ben", "reason": "spam"}
    for _ in range(20):
        ada.post("/reports", body, headers={"Idempotency-Key": "k"})
    assert len(mod.all("/moderation/reports")) == 1
    assert ada.refused("POST", "/reports", body)["code"] == "rate_limited"


def test_a_moderator_learns_nothing_of_reports_about_them_or_their_bots(ada, ben, mod):
    new_bot(mod, "robo")
    made = [ada.post("/reports", {"username": name, "reason": "other"}) for name in ("mona", "robo")]
    close = {"type": "close_report", "target": made[0]["id"]}
    assert mod.refused("POST", "/moderation/actions", close)["code"] == "not_found"
    set_moderator("ben", True)
    ben.post("/moderation/actions", close)
    assert [len(each.all("/moderation/reports")) for each in (mod, ben)] == [0, 2]
    assert [len(each.all("/moderation/actions")) for each in (mod, ben)] == [0, 1]
    assert [each.all("/moderation/accounts?q=robo")[0]["open_reports"] for each in (mod, ben)] == [0, 1]


def test_a_report_outlasts_both_erasures_without_a_word_of_either(mod):
    reporter, reported = new_guest(), new_guest()
    message = reported.do(seated(reporter, reported), "messages", {"text": "rude"})
    reporter.post(
        "/reports", {"username": reported.id, "reason": "abuse", "text": "x", "message_id": message["id"]}
    )
    for account in (reporter, reported):
        account.call("DELETE", "/me")
    [report] = mod.all("/moderation/reports")
    assert [report[name] for name in ("username", "message", "reporter", "text")] == [None, None, None, ""]
    assert report["account"] == {"id": reported.id, "username": None, "suspended": False}


def test_a_suspects_ended_matches_are_put_in_line_for_review_and_no_running_one_is(ada, ben, mod):
    running = seated(ada, ben)
    recorded(ben, visibility="private")
    made = ada.post("/reports", {"username": "ben", "reason": "cheating", "match_id": running["id"]})
    [found] = mod.get(f"/moderation/reports/{made['id']}/accuracy")["games"]
    assert (found["game"], found["waiting"], found["mean_loss"]) == ("strawberry-ninja", 1, None)
