"""Two matches that differ only in what a viewer may not know must look the same to them by every route."""

import itertools
import re

import pytest

from games.engine.chance import SeededChance, commitment
from games.record.views import Reader
from server.matches.commands import creation, playing
from server.matches.reads import feed
from tests.support.matches import seated, turn

READS = [
    "",
    "?at=1",
    "?at=3",
    "?at=4",
    "?at=99",
    "?seat=1",
    "?seat=all",
    "?seat=spectator",
    "/events",
    "/events?include=state,legal_actions",
    "/events?seat=all",
    "/wait?timeout=0",
    "/export",
    "/hint",
]


@pytest.fixture
def twins(monkeypatch, ada, ben, clock, no_limits):
    """Makes a match whose draws all take the lowest item, but for the secret ones, which take `secret`."""
    seeds = (f"{n:064x}" for n in itertools.count(10**70))
    monkeypatch.setattr(creation.secrets, "token_hex", lambda size: next(seeds))

    def make(game, secret):
        honest = SeededChance.pick

        def pick(self, pile, size):
            honest(self, pile, size)
            count = self._drawn[pile]
            # In Ninjato, seat 1's hand is the fifth to eighth dojo card, and later it draws one.
            hidden = pile in ("field", "grid", "movement") or (
                pile == "dojo" and (self._move or 4 < count <= 8)
            )
            return size - 1 if (hidden and secret) else size // 3 * (pile == "dojo" and hidden)

        with monkeypatch.context() as rigged:
            rigged.setattr(SeededChance, "pick", pick)
            match = seated(ada, ben, game=game, visibility="public")
            for _ in range(2):
                player, match = turn(match, ada, ben)
                match = player.act(match)
        return match

    return make


def everything(viewer, match):
    """All that the viewer can get of the match, with what names it or commits to its seed blanked."""
    path = f"/matches/{match['id']}"
    answers = [viewer.send("GET", path + route).content for route in READS]
    answers.append(viewer.send("POST", f"{path}/fork", {"at": 3, "seats": ["me", "me"]}).content)
    for action in ({"type": "discard_card", "card": 5}, {"type": "peek", "cell": 3}):
        answers.append(
            viewer.send("POST", f"{path}/actions", {"version": match["version"], "action": action}).content
        )
    answers.append(str([m for m in viewer.all("/matches") if m["id"] == match["id"]]).encode())
    [update] = feed.updates(match["id"], [feed.FeedRequest(Reader(viewer.id), None, 0)])
    answers += [update.match, *(event for _, event in update.events)]
    own = "|".join(match[name] for name in ("id", "seed_commitment", "epoch"))
    return [re.sub(own, "OWN", text.decode()) for text in answers]


@pytest.mark.parametrize("game", ["ninjato", "strawberry-ninja"])
def test_no_route_tells_two_deals_apart(twins, ada, ben, cleo, nobody, game):
    one, other = twins(game, secret=False), twins(game, secret=True)
    for viewer in (ada, cleo, nobody):
        assert everything(viewer, one) == everything(viewer, other)
    for match in (one, other):
        playing.abort(match["id"])
    assert nobody.read(one, "?seat=all&at=4")["state"] != nobody.read(other, "?seat=all&at=4")["state"]


def test_no_route_shows_a_generated_seed_before_the_end(ada, ben, nobody, client):
    match = seated(ada, ben, visibility="public")
    seen = [text for viewer in (ada, ben, nobody) for text in everything(viewer, match)]
    seen.append(client.get("/metrics").content.decode())
    assert not any(
        commitment(word) == match["seed_commitment"] for word in re.findall(r"\w{64}", " ".join(seen))
    )
    assert match["id"] not in seen[-1]
    ada.do(match, "resign")
    assert nobody.read(match, "?at=3")["seed"] is None
    assert commitment(nobody.read(match)["seed"]) == match["seed_commitment"]


def test_a_private_match_answers_as_one_that_does_not_exist(ada, ben, cleo, no_limits):
    match = seated(ada, ben, visibility="private")
    posts = {
        "/actions": {"version": 1, "action": {"type": "fly"}},
        "/undo": {"version": 1},
        "/fork": {"at": 99, "seats": []},
        **dict.fromkeys(("/join", "/leave", "/resign", "/rematch")),
    }
    requests = [("GET", route, None) for route in [*READS, "/stream", "?seat=9"]]
    for _ in ("running", "ended"):
        for method, route, body in requests + [("POST", *post) for post in posts.items()]:
            hidden = cleo.refused(method, f"/matches/{match['id']}{route}", body)
            assert hidden == cleo.refused(method, f"/matches/{'0' * 20}{route}", body)
            assert hidden["code"] == "not_found"
        ada.do(match, "resign")
