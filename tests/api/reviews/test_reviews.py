import json

import pytest

from config.cli import review as command
from server.results.reviews.models import StoredReview
from tests.support.matches import all_decided, exported, play, recorded, run_workers, seated, turn
from tests.support.packages import example, in_catalog
from tests.support.reviews import make_reviews, resigned, reviewed


def versions(review):
    return [move["version"] for move in review["moves"]]


def test_a_review_is_asked_for_made_once_and_read_by_anyone(ada, ben, nobody):
    match = resigned(ada)
    path = f"/matches/{match['id']}/review"
    assert "Nobody has asked" in ben.refused("GET", path)["detail"]
    asked = ben.post(path)
    assert (asked["status"], asked["progress"], asked["unit"], asked["moves"]) == ("queued", 0, "honor", [])
    make_reviews()
    review = nobody.get(path)
    assert (review["status"], review["engine"]) == ("done", asked["engine"])
    assert versions(review) == [event["version"] for event in ada.events(match) if event["action"]]
    assert ada.post(path) == review
    move = next(move for move in review["moves"] if move["loss"])
    before = ada.read(match, f"?at={move['version'] - 1}&seat={move['seat']}&include=labels")
    better = before["legal_actions"].index(move["best"][0]["action"])
    assert before["labels"][better]["text"] == move["best"][0]["label"]


def test_every_legal_action_of_a_decision_is_graded_as_the_move_was(ada, nobody):
    match = resigned(ada)
    path = f"/matches/{match['id']}/review/moves"
    assert "Ask for its review" in ada.refused("GET", f"{path}/3")["detail"]
    for move in reviewed(ada, match)["moves"]:
        actions = nobody.get(f"{path}/{move['version']}")["actions"]
        legal = ada.read(match, f"?at={move['version'] - 1}&seat={move['seat']}")["legal_actions"]
        assert sorted(json.dumps(each["action"]) for each in actions) == sorted(map(json.dumps, legal))
        [played] = [each for each in actions if each["played"]]
        assert all(played[key] == move[key] for key in ("label", "loss", "grade"))
        assert [each["loss"] for each in actions] == sorted(each["loss"] for each in actions)
        assert move["grade"] == "forced" or actions[0]["label"] == move["best"][0]["label"]
    for wrong in ("1", "99", "-1", "third"):
        assert "no move of this version" in ada.refused("GET", f"{path}/{wrong}")["detail"]


def test_a_match_that_ended_early_has_accounts_but_no_cause_and_ends_in_its_result(ada, ben):
    match = ada.do(all_decided(seated(ada, ben, seed="review"), ada, ben), "resign")
    review = reviewed(ada, match)
    assert review["moves"][-1]["win_chances"] == [0, 1]
    for seat in review["seats"]:
        result = seat["account"].pop("result")
        assert (sum(seat["account"].values()), seat["decided_by"]) == (pytest.approx(result), None)
    given_up = ada.do(ada.act(ada.create("strawberry-ninja", ["me"])), "resign")
    assert reviewed(ada, given_up)["moves"][-1]["win_chances"] == [0]


def test_an_earlier_engines_review_opens_and_is_made_anew_on_request(ada):
    match = resigned(ada, 4)
    new = reviewed(ada, match)
    StoredReview.objects.update(engine="expert-0/1", action_values=b"[]", ends=b"null")
    old = ada.read(match, "/review")
    assert (old["moves"], [seat["account"] for seat in old["seats"]]) == (new["moves"], [None, None])
    assert ada.refused("GET", f"/matches/{match['id']}/review/moves/3")["code"] == "not_found"
    assert reviewed(ada, match) == new


def test_a_players_trend_is_over_the_reviewed_matches_that_the_reader_could_list(ada, ben, nobody):
    expected = []
    for visibility in ("public", "private", "public"):
        match = ada.do(all_decided(seated(ada, ben, visibility=visibility), ada, ben), "resign")
        if len(expected) < 2:
            seat = reviewed(ada, match)["seats"][0]
            mean = pytest.approx(seat["loss"] / seat["decisions"], abs=1e-4)
            expected.append({"match_id": match["id"], "decisions": seat["decisions"], "mean_loss": mean})
    trend = ada.get("/players/ada/stats")["trend"]
    assert (trend["matches"], trend["unit"], "medium" in trend["levels"]) == (expected, "honor", True)
    assert nobody.get("/players/ada/stats")["trend"]["matches"] == expected[:1]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_running_match_has_no_review(ada, method):
    assert ada.refused(method, f"/matches/{ada.create()['id']}/review")["code"] == "match_not_finished"


def test_an_invite_opens_a_private_matchs_review(ada, ben):
    match = ada.create(seats=["me", "link"], visibility="private")
    ada.do(match, "leave")
    assert ben.do(match, f"review?invite={match['invite']}")["status"] == "queued"


def test_a_match_that_never_started_has_an_empty_review(ada):
    review = reviewed(ada, ada.do(ada.create(seats=["me", "link"]), "leave"))
    assert (review["moves"], [seat["decisions"] for seat in review["seats"]]) == ([], [0, 0])


def test_an_undone_action_is_left_out(ada):
    match = ada.create(seed="review")
    while not match["can_undo"]:
        match = ada.act(match)
    undone = match["version"]
    match = ada.act(ada.do(match, "undo", {"version": undone}))
    review = reviewed(ada, ada.do(match, "resign"))
    assert (undone in versions(review), versions(review)[-1]) == (False, undone + 2)


def test_a_fork_is_reviewed_from_where_it_begins_with_all_that_was_seen(ada):
    parent = resigned(ada)
    [event] = [event for event in ada.events(parent) if event["version"] == 7]
    fork = ada.do(parent, "fork", {"at": 6, "seats": ["me", "me"]})
    [move] = reviewed(ada, ada.do(ada.act(fork, event["action"]), "resign"))["moves"]
    [same] = [move for move in reviewed(ada, parent)["moves"] if move["version"] == 7]
    assert [move[key] for key in ("label", "loss", "best")] == [
        same[key] for key in ("label", "loss", "best")
    ]


def test_an_import_and_the_command_give_the_same_review(ada, tmp_path, capsys):
    match = recorded(ada)
    review, export = reviewed(ada, match), exported(ada, match)
    assert review["unit"] == "catches"
    assert reviewed(ada, ada.post("/imports", export)) == review
    (tmp_path / "match.json").write_text(json.dumps(export))
    assert command.main([str(tmp_path / "match.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == review


def test_a_custom_edition_is_reviewed(ada):
    data = ada.get("/games/ninjato/editions/standard-1")
    del data["id"]
    data["treasures"]["gold"] += 3
    edition = ada.post("/games/ninjato/editions", data)["id"]
    review = reviewed(ada, resigned(ada, edition=edition))
    assert (len(review["moves"]), review["engine"].split("-")[0]) == (8, "expert")


def test_what_a_timeout_played_is_marked_and_is_no_turning_point(ada, ben, clock):
    match = all_decided(seated(ada, ben, clock={"move_seconds": 10}, seed="review"), ada, ben)
    clock.shift(11)
    run_workers()
    review = reviewed(ada, ada.do(match, "resign"))
    timeouts = {move["version"] for move in review["moves"] if move["by"] == "timeout"}
    assert timeouts
    assert not any(timeouts.intersection(seat["turning_points"]) for seat in review["seats"])


def test_a_seat_that_resigned_has_no_chance_from_then_on(ada, ben, cleo):
    match = all_decided(seated(ada, ben, cleo, seed="review"), ada, ben, cleo)
    match = play(match, ada, ben, cleo, until=lambda match: match["to_act"] != 2)
    left = cleo.do(match, "resign")["version"]
    player, match = turn(match, ada, ben)
    player.act(match)
    moves = reviewed(ada, ada.do(match, "resign"))["moves"]
    assert [move["win_chances"][2] == 0 for move in moves] == [move["version"] > left for move in moves]
    assert (moves[-1]["version"] > left, sum(moves[-1]["win_chances"])) == (True, pytest.approx(1))


def test_a_hint_at_a_past_version_is_the_one_that_was_on_offer(ada, ben):
    match = play(ada.create(seed="review"), ada, moves=3)
    path, at = f"/matches/{match['id']}/hint", match["version"]
    live = ada.get(path)
    assert ada.get(f"{path}?at={at}") == live
    assert ben.refused("GET", f"{path}?at={at}")["code"] == "forbidden"
    assert ada.refused("GET", f"{path}?at={at - 1}")["code"] == "match_not_finished"
    ada.do(ada.act(match), "resign")
    assert ben.get(f"{path}?at={at}") == live
    assert "No seat was to act" in ben.refused("GET", f"{path}?at=1")["detail"]
    assert "latest version" in ben.refused("GET", f"{path}?at=99")["detail"]


@pytest.mark.slow
def test_an_installed_game_with_no_engine_of_its_own_is_reviewed(ada):
    with in_catalog(example().AUCTION):
        match = ada.create(example().AUCTION.id, seed="review")
        while match["status"] == "running":
            match = ada.act(match)
        review = reviewed(ada, match)
    assert (review["unit"], any(move["loss"] for move in review["moves"])) == ("wins", True)
    assert all(sum(move["win_chances"]) == pytest.approx(1) for move in review["moves"])
