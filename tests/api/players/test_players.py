import pytest

from api import players as views
from api.http.pages import write_cursor
from tests.support.fixtures import sign_up
from tests.support.ladder import finish


def test_a_profile_is_public_and_found_in_any_case(nobody, ada):
    profile = nobody.get("/players/ADA")
    assert profile.pop("created_at").endswith("Z")
    assert profile == {"id": ada.id, "username": "ada", "kind": "player", "owner": None, "ratings": []}


def test_a_bot_names_its_owner(nobody, ada):
    sign_up("adabot", "bot", owner_id=ada.id)
    assert nobody.get("/players/adabot")["owner"] == "ada"


def test_a_profile_shows_a_rating_with_its_history(nobody, ada):
    won, lost = finish(ada.id, "easy"), finish("hard", ada.id)
    [rating] = nobody.get("/players/ada")["ratings"]
    first, second = rating["history"]

    assert first == {
        "match_id": won,
        "at": "2030-01-01T12:00:00Z",
        "rating": 1563,
        "deviation": 235,
        "change": 63,
    }
    assert (second["match_id"], second["rating"]) == (lost, 1563 + second["change"])
    assert second["change"] < 0
    assert rating == {
        "game": "ninjato",
        "rating": second["rating"],
        "deviation": second["deviation"],
        "matches": 2,
        "provisional": True,
        "history": [first, second],
    }


def test_the_whole_history_comes_in_pages_without_the_matches_that_did_not_count(nobody, ada, monkeypatch):
    monkeypatch.setattr(views, "RECENT", 2)
    played = [finish(ada.id, "rival") for _ in range(4)][:3] + [finish(ada.id, "easy") for _ in range(2)]

    history = nobody.all("/players/ada/ratings/ninjato?limit=2")
    assert [point["match_id"] for point in history] == played[::-1]
    assert nobody.get("/players/ada")["ratings"][0]["history"] == history[1::-1]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/players/zed", "not_found"),
        ("/players/a%25", "not_found"),
        ("/players/a%00", "invalid_request"),
        ("/players/zed/ratings/ninjato", "not_found"),
        ("/players/ada/ratings/chess", "not_found"),
        (f"/players/ada/ratings/ninjato?cursor={write_cursor('x')}", "invalid_request"),
    ],
)
def test_a_bad_request_is_refused(nobody, ada, path, code):
    assert nobody.refused("GET", path)["code"] == code
