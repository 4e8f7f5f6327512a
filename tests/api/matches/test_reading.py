from random import Random

import pytest

from tests.support.matches import all_decided, recorded, seated, timeless, turn


@pytest.mark.parametrize("game", ["ninjato", "strawberry-ninja"])
def test_every_version_replays_as_each_viewer_was_served_it(ada, ben, nobody, clock, no_limits, game):
    rng, served = Random(1), []

    def remember(match):
        served.extend((viewer, timeless(viewer.read(match))) for viewer in (ada, ben, nobody))

    match = ada.create(
        game, ["me", "open", "me"], seed="replay", clock={"move_seconds": 2, "bank_seconds": 900}
    )
    remember(match)
    ben.do(match, "join")
    for _ in range(40):
        remember(match)
        clock.shift(rng.uniform(0, 4))
        player, match = turn(match, ada, ben)
        if match["can_undo"] and rng.random() < 0.5:
            player.do(match, "undo", {"version": match["version"]})
        else:
            player.act(match, rng.choice([a for a in match["legal_actions"] if a["type"] != "pounce"]))
    ada.do(match, "resign")
    clock.shift(10**6)
    assert "undone" in {event["type"] for event in ada.events(match)}
    frames = {viewer: viewer.events(match, "&include=state,legal_actions") for viewer in (ada, ben, nobody)}
    for viewer, then in served:
        assert timeless(viewer.read(match, f"?at={then['version']}")) == then
        frame = frames[viewer][then["version"] - 1]
        assert (frame["state"], frame["legal_actions"]) == (then["state"], then["legal_actions"])


def test_events_come_by_the_page_with_their_frames(ada):
    match = recorded(ada)
    whole = ada.events(match, "&include=state&seat=all")
    assert ada.all(f"/matches/{match['id']}/events?limit=4&include=state&seat=all") == whole
    assert "legal_actions" not in whole[0]
    assert ada.events(match, f"&after={2**53}") == []


def test_viewpoints_open_up_when_the_match_ends(ada, ben, nobody):
    match = all_decided(seated(ada, ben), ada, ben)
    assert ada.read(match, "?seat=spectator")["viewer"] is None
    for route in ("", "/events", "/wait", "/stream"):
        for viewer, seat in ((ada, 1), (ada, "all"), (nobody, 0)):
            assert viewer.refused("GET", f"/matches/{match['id']}{route}?seat={seat}")["code"] == "forbidden"
    ada.do(match, "resign")
    start = nobody.read(match, "?seat=all&at=3")
    assert all(player["hand"] for player in start["state"]["players"])
    assert start["legal_actions"]
    assert nobody.read(match, "?seat=1")["state"]["players"][0]["hand"] is None


def test_the_etag_covers_everything_but_the_time(ada, ben, clock):
    match = seated(ada, ben)
    path = f"/matches/{match['id']}"
    tag = ada.send("GET", path)["ETag"]
    clock.shift(5)
    same = ada.send("GET", path, headers={"If-None-Match": f'"other", {tag}'})
    assert (same.status_code, same.content, same["ETag"]) == (304, b"", tag)
    assert ben.send("GET", path, headers={"If-None-Match": tag}).status_code == 200
    ben.call("PATCH", "/me", {"username": "benjamin"})
    renamed = ada.send("GET", path, headers={"If-None-Match": tag})
    assert (renamed.status_code, renamed.json()["seats"][1]["name"]) == (200, "benjamin")
