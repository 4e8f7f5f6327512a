"""`?include=labels`, on every route that answers with a match."""

import pytest

from tests.support.matches import exported, recorded, seated, turn

WORDS = {"prompt", "summary", "labels"}


def test_words_come_only_when_asked_for(ada):
    match = ada.create()
    assert not WORDS & match.keys()
    labelled = ada.read(match, "?include=labels")
    assert len({label["text"] for label in labelled["labels"]}) == len(match["legal_actions"])
    assert match["seats"][match["to_act"]]["label"] in labelled["prompt"]
    assert labelled["summary"]


def test_every_command_answers_with_them(ada, ben):
    def post(player, path, body=None):
        match = player.post(f"{path}?include=labels", body)
        assert match.keys() >= WORDS, path
        return match

    table = post(ada, "/matches", {"game": "ninjato", "seats": ["me", "open", "open"]})
    assert (table["summary"], table["labels"]) == ("", [])
    post(ben, f"/matches/{table['id']}/join")
    post(ben, f"/matches/{table['id']}/leave")

    match = ada.create(seed="access")
    path = f"/matches/{match['id']}"
    while not match["can_undo"]:
        match = post(
            ada, f"{path}/actions", {"version": match["version"], "action": match["legal_actions"][0]}
        )
    post(ada, f"{path}/undo", {"version": match["version"]})
    assert post(ada, f"{path}/resign")["prompt"] == "The match is over."
    post(ada, f"{path}/fork", {"at": 2, "seats": ["me", "me"]})
    post(ada, f"{path}/rematch")
    post(ada, "/imports", exported(ada, match))


def test_an_event_has_the_words_of_the_match_as_it_then_stood(ada):
    match = recorded(ada, moves=4)
    for event in ada.events(match, "&include=labels"):
        then = ada.read(match, f"?at={event['version']}&include=labels")
        assert {name: event[name] for name in WORDS} == {name: then[name] for name in WORDS}


def test_only_the_seat_to_act_gets_labels(ada, ben, nobody):
    match = seated(ada, ben)
    mover, _ = turn(match, ada, ben)
    counts = {who: len(who.read(match, "?include=labels")["labels"]) for who in (ada, ben, nobody)}
    assert [who for who, count in counts.items() if count] == [mover]


@pytest.mark.parametrize("include", ["label", "state", "labels,"])
def test_a_wrong_include_is_refused_before_the_move_is_made(ada, include):
    match = ada.create()
    move = {"version": match["version"], "action": match["legal_actions"][0]}
    problem = ada.refused("POST", f"/matches/{match['id']}/actions?include={include}", move)
    assert problem["errors"][0]["pointer"] == "/include"
    assert ada.read(match)["version"] == match["version"]
