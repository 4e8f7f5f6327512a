import pytest

from api.http.pages import write_cursor
from server.accounts.models import Account
from tests.support.fixtures import sign_up
from tests.support.ladder import finish


@pytest.fixture
def ladder(ada, ben):
    bot = sign_up("benbot", "bot", owner_id=ben.id)
    finish(bot.id, "hard", ada.id, "easy")


def names(rows):
    return [(row["rank"], row["name"]) for row in rows]


def test_people_bots_and_ai_levels_share_one_list(nobody, ladder):
    rows = nobody.all("/leaderboards/ninjato")
    assert names(rows) == [(1, "benbot"), (2, "Hard AI"), (3, "ada"), (4, "Easy AI")]
    assert rows[1] == {
        "rank": 2,
        "kind": "ai",
        "account_id": None,
        "name": "Hard AI",
        "level": "hard",
        "rating": 1579,
        "deviation": 225,
        "matches": 1,
        "provisional": True,
    }


@pytest.mark.parametrize(
    ("kind", "expected"), [("player", ["ada"]), ("bot", ["benbot"]), ("ai", ["Hard AI", "Easy AI"])]
)
def test_kind_filters(nobody, ladder, kind, expected):
    assert names(nobody.all(f"/leaderboards/ninjato?kind={kind}&limit=1")) == list(enumerate(expected, 1))


def test_pages_neither_skip_nor_repeat_equal_ratings(nobody):
    for number in range(4):
        finish(sign_up(f"winner{number}").id, sign_up(f"loser{number}").id)
    rows = nobody.all("/leaderboards/ninjato?limit=3")
    assert rows == nobody.get("/leaderboards/ninjato")["results"]
    assert [row["rank"] for row in rows] == [1] * 4 + [5] * 4


def test_one_pass_lists_each_player_once_whatever_is_played_meanwhile(nobody):
    players = [sign_up(f"player{number}").id for number in range(4)]
    finish(*players)
    whole = nobody.all("/leaderboards/ninjato")
    first = nobody.get("/leaderboards/ninjato?limit=2")
    for _ in range(3):
        finish(*reversed(players), "easy")
    assert nobody.all("/leaderboards/ninjato")[0]["name"] == "player3"
    assert first["results"] + nobody.all(first["next"]) == whole


def test_erased_and_suspended_accounts_are_left_out(nobody, ladder):
    Account.objects.filter(username="ada").update(username=None)
    Account.objects.filter(username="benbot").update(suspended=True)
    assert names(nobody.all("/leaderboards/ninjato")) == [(1, "Hard AI"), (2, "Easy AI")]


def test_a_cooperative_game_has_an_empty_leaderboard(nobody, ladder):
    assert nobody.get("/leaderboards/strawberry-ninja") == {"results": [], "next": None}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/leaderboards/chess", "not_found"),
        ("/leaderboards/ninjato?kind=cat", "invalid_request"),
        ("/leaderboards/ninjato?cursor=!", "invalid_request"),
        (f"/leaderboards/ninjato?cursor={write_cursor([0, -1, 0, 1.0, 'a'])}", "invalid_request"),
    ],
)
def test_a_bad_request_is_refused(nobody, path, code):
    assert nobody.refused("GET", path)["code"] == code
