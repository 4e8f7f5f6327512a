from dataclasses import replace

import pytest

from api.http.pages import write_cursor
from server.accounts.models import Account
from tests.support.fixtures import sign_up
from tests.support.ladder import finish
from tests.support.packages import example, in_catalog

LEVELS = ["Expert AI", "Hard AI", "Medium AI", "Easy AI"]


@pytest.fixture
def ladder(ada, ben):
    bot = sign_up("benbot", "bot", owner_id=ben.id)
    finish(bot.id, "hard", ada.id, "easy")


def names(rows):
    return [(row["rank"], row["name"]) for row in rows]


def test_people_bots_and_ai_levels_share_one_list(nobody, ladder):
    rows = nobody.all("/leaderboards/ninjato")
    assert names(rows) == list(enumerate([*LEVELS, "benbot", "ada"], 1))
    assert rows[1] == {
        "rank": 2,
        "kind": "ai",
        "account_id": None,
        "name": "Hard AI",
        "level": "hard",
        "rating": 1890,
        "deviation": 0,
        "matches": 1,
        "provisional": False,
    }


@pytest.mark.parametrize(("kind", "expected"), [("player", ["ada"]), ("bot", ["benbot"]), ("ai", LEVELS)])
def test_kind_filters(nobody, ladder, kind, expected):
    assert names(nobody.all(f"/leaderboards/ninjato?kind={kind}&limit=1")) == list(enumerate(expected, 1))


def test_pages_neither_skip_nor_repeat_equal_ratings(nobody):
    for number in range(4):
        finish(sign_up(f"winner{number}").id, sign_up(f"loser{number}").id)
    rows = nobody.all("/leaderboards/ninjato?limit=3")
    assert rows == nobody.get("/leaderboards/ninjato")["results"]
    assert [row["rank"] for row in rows] == [1, 2, 3, 4] + [5] * 4 + [9] * 4


def test_one_pass_lists_each_player_once_whatever_is_played_meanwhile(nobody):
    players = [sign_up(f"player{number}").id for number in range(4)]
    finish(*players)
    whole = nobody.all("/leaderboards/ninjato")
    first = nobody.get("/leaderboards/ninjato?limit=3")
    for _ in range(3):
        finish(*reversed(players), "easy")
    assert nobody.all("/leaderboards/ninjato")[4]["name"] == "player3"
    assert first["results"] + nobody.all(first["next"]) == whole


def test_the_levels_are_listed_from_the_start_and_no_result_moves_them(nobody, ada):
    def levels():
        return {row["level"]: row["rating"] for row in nobody.all("/leaderboards/ninjato?kind=ai")}

    before = levels()
    for _ in range(16):
        finish(ada.id, "easy")
    assert levels() == before == {"easy": 1250, "medium": 1500, "hard": 1890, "expert": 2040}


@pytest.mark.parametrize("limit", [1, 2, 50])
def test_provisional_players_come_after_all_the_others(nobody, ada, ben, limit):
    for _ in range(5):
        finish(ada.id, "expert")
    for _ in range(30):
        finish(ben.id, "hard"), finish("medium", ben.id)
    rows = nobody.all(f"/leaderboards/ninjato?limit={limit}")
    assert names(rows) == list(enumerate([*LEVELS[:2], "ben", *LEVELS[2:], "ada"], 1))
    assert [row["provisional"] for row in rows] == [False] * 5 + [True]
    assert rows[-1]["rating"] > rows[0]["rating"]


def test_an_installed_game_fixes_the_levels_that_it_declares(nobody):
    with in_catalog(replace(example().AUCTION, level_ratings={"medium": 1500})):
        finish("easy", "medium", game="auction")
        rows = nobody.all("/leaderboards/auction")
    assert [(row["level"], row["rating"] > 1500, row["provisional"]) for row in rows] == [
        ("medium", False, False),
        ("easy", True, True),
    ]


def test_erased_and_suspended_accounts_are_left_out(nobody, ladder):
    Account.objects.filter(username="ada").update(username=None)
    Account.objects.filter(username="benbot").update(suspended=True)
    assert names(nobody.all("/leaderboards/ninjato")) == list(enumerate(LEVELS, 1))


def test_a_cooperative_game_has_an_empty_leaderboard(nobody, ladder):
    assert nobody.get("/leaderboards/strawberry-ninja") == {"results": [], "next": None}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/leaderboards/chess", "not_found"),
        ("/leaderboards/ninjato?kind=cat", "invalid_request"),
        ("/leaderboards/ninjato?cursor=!", "invalid_request"),
        (f"/leaderboards/ninjato?cursor={write_cursor([0, -1, 0, 1.0, 'a', False])}", "invalid_request"),
    ],
)
def test_a_bad_request_is_refused(nobody, path, code):
    assert nobody.refused("GET", path)["code"] == code
