import json

import pytest

from config.cli import review as command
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
    assert (len(review["moves"]), review["engine"].split("-")[0]) == (8, "hard")
    assert ada.do(resigned(ada), "review")["engine"].startswith("expert-")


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
