import random
from collections import Counter

import pytest
from django.utils import timezone

from events.sql import query
from games.strawberry_ninja.rules import StrawberryNinjaRules
from server.results.stats.models import PlayerResult
from server.results.stats.totals import TOTALS
from tests.support.background import follow, rebuild, work
from tests.support.commands import succeeds
from tests.support.database import django_on
from tests.support.environment import ROOT
from tests.support.matches import SHORTEST, all_decided, exported, recorded, seated

pytestmark = pytest.mark.usefixtures("no_limits")


def stats(reader, name, parameters=""):
    return reader.get(f"/players/{name}/stats?{parameters}")


def beaten(winner, loser, **settings):
    return loser.do(all_decided(seated(winner, loser, **settings), winner, loser), "resign")


def test_a_reader_gets_the_matches_that_they_could_list(ada, ben, cleo, nobody):
    for visibility in ("public", "unlisted", "private"):
        beaten(ada, ben, visibility=visibility)
    lost = beaten(cleo, ada, visibility="private")
    ada.do(ada.create(visibility="public"), "resign")
    ada.post("/imports", exported(ada, lost))
    fork = ada.do(lost, "fork", {"at": 4, "seats": ["me", "me"], "visibility": "public"})
    assert ada.do(ada.act(fork), "resign")["status"] == "finished"
    for reader, matches, wins in ((nobody, 1, 1), (cleo, 2, 1), (ben, 3, 3), (ada, 4, 3)):
        seen = stats(reader, "ada")
        totals = {"matches": matches, "wins": wins, "mean_score": None, "best_score": None}
        assert (seen.items() >= totals.items(), seen["by_seat_count"]) == (True, {"2": totals})
        assert len(reader.all("/matches?player=ada&status=finished&origin=created")) == matches
    assert [other["name"] for other in stats(ben, "ada")["head_to_head"]] == ["ben"]
    assert stats(ada, "ada", "opponent=@Cleo")["head_to_head"] == [
        {"opponent": cleo.id, "name": "cleo", "matches": 1, "wins": 0, "ahead": 0, "behind": 1}
    ]
    query("UPDATE account SET username = NULL WHERE id = %s", (cleo.id,))
    assert [other["name"] for other in stats(ada, "ada")["head_to_head"]] == ["ben", "Deleted player"]


def test_an_ai_level_is_an_opponent_and_a_wrong_filter_has_its_cause(ada):
    ada.do(all_decided(ada.create(seats=["me", "ai:easy", "ai:easy"]), ada), "resign")
    [easy] = stats(ada, "ada", "opponent=ai:easy")["head_to_head"]
    assert (easy["name"], easy["matches"], easy["behind"]) == ("Easy AI", 1, 1)
    none = stats(ada, "ada", "opponent=ai:hard")
    assert (none["matches"], none["wins"], none["by_seat_count"], none["breakdown"]) == (0, 0, {}, None)
    for wrong, cause in (("opponent=ai:odd", "levels"), ("opponent=zed", "zed"), ("game=go", "game")):
        assert cause in ada.refused("GET", f"/players/ada/stats?{wrong}")["detail"]


def test_rivals_on_one_screen_are_left_out(ada):
    recorded(ada, SHORTEST["ninjato"])
    assert stats(ada, "ada")["matches"] == 0


def test_honor_adds_up_to_the_score_and_two_games_scores_are_not_mixed(ada, ben):
    record = SHORTEST["ninjato"]
    match = seated(ada, ben, seed=record["seed"])
    for action in record["actions"]:
        match = (ada, ben)[match["to_act"]].act(match, action)
    own = match["result"]["scores"][0]
    beaten(ben, ada)
    recorded(ada)
    seen = stats(ada, "ada", "game=ninjato")
    assert (seen["matches"], seen["mean_score"], seen["best_score"]) == (2, own, own)
    assert seen["recent_scores"] == [own]
    assert sum(part["mean"] for part in seen["breakdown"]["parts"]) == own > 0
    both = stats(ada, "ada")
    assert (both["by_game"], both["mean_score"], both["breakdown"]) == (
        {"ninjato": 2, "strawberry-ninja": 1},
        None,
        None,
    )


def test_strawberry_ninja_has_a_win_rate_for_each_variant(ada):
    played = recorded(ada)
    difficult, field = played["options"]["difficult"], played["options"]["field"]
    ada.do(ada.act(ada.create("strawberry-ninja", ["me"], options={"difficult": not difficult})), "resign")
    own, other = ("Difficult", "Standard") if difficult else ("Standard", "Difficult")
    breakdown = stats(ada, "ada")["breakdown"]
    assert breakdown["rates"] is True
    assert {part["name"]: (part["mean"], part["matches"]) for part in breakdown["parts"]} == {
        own + ", chosen field" * bool(field): (bool(played["result"]["winners"]), 1),
        other: (0, 1),
    }


def test_a_faulty_breakdown_costs_only_its_own_figures(ada, monkeypatch, caplog):
    monkeypatch.setattr(StrawberryNinjaRules, "breakdown", lambda *_: {"parts": {"Luck": "much"}})
    recorded(ada)
    seen = stats(ada, "ada")
    assert (seen["matches"], seen["breakdown"], "`breakdown` failed" in caplog.text) == (1, None, True)


def test_rebuild_finds_and_mends_wrong_results(ada, ben):
    recorded(ada), beaten(ada, ben)
    assert rebuild(check=True) == []
    follow()
    before = stats(ada, "ada")
    for damage in (
        "DELETE FROM player_result",
        "UPDATE player_result SET won = NOT won",
        "UPDATE player_result SET match = 'stray' WHERE breakdown IS NOT NULL",
        "DELETE FROM player_totals WHERE opponent <> ''",
        "UPDATE player_totals SET matches = 9",
        "UPDATE player_totals SET player = 'stray' || player",
    ):
        query(damage)
        assert rebuild(check=True)[0] == rebuild(check=False)[0]
        assert (stats(ada, "ada"), rebuild(check=True)) == (before, [])


def test_the_results_of_an_earlier_release_are_added_up_unasked(ada, ben):
    recorded(ada), beaten(ada, ben), beaten(ben, ada, visibility="public")
    before = stats(ada, "ada")
    query("DELETE FROM player_totals"), query("UPDATE player_result SET counted = false")
    query("UPDATE follower SET position = 0 WHERE name = 'totals'")
    follow()
    assert (stats(ada, "ada"), before["matches"], rebuild(check=True)) == (before, 3, [])


def test_the_opponents_met_most_are_found_across_games_and_visibilities(ada):
    rng, met = random.Random(1), Counter()
    for number in range(600):
        rival, game = f"r{rng.randrange(60)}", rng.choice(["ninjato", "strawberry-ninja"])
        shared = {"game": game, "public": number % 2, "seats": 2, "ended_at": timezone.now()}
        met[rival] += 1
        PlayerResult.objects.bulk_create(
            PlayerResult(match=f"m{number}", player=player, rank=rank, won=rank == 1, counted=True, **shared)
            for rank, player in enumerate([ada.id, rival], 1)
        )
    query(
        "INSERT INTO participant (match_id, account, creator, seated, invited, listed_at)"
        " SELECT match, player, false, true, false, now() FROM player_result"
    )
    TOTALS.write(ada.id, TOTALS.source.fold(ada.id))
    shown = [(each["opponent"], each["ahead"]) for each in stats(ada, "ada")["head_to_head"]]
    assert shown == sorted(met.items(), key=lambda item: (-item[1], item[0]))[:10]


@pytest.mark.slow
def test_a_released_databases_matches_are_counted_unasked(databases, django_db_blocker):
    from tests.formats.scene import PASSWORD
    from tests.support.client import Api

    with databases.empty() as url, django_on(url, django_db_blocker):
        dump = ROOT / "tests/formats/1/database.dump"
        succeeds("restore", dump, env={"DATABASE_URL": url, "TATAMI_SECRET_KEY": "x"})
        assert not PlayerResult.objects.exists()
        work("retry")
        assert rebuild(check=True) == []
        ben = Api(Api().post("/login", {"username": "ben", "password": PASSWORD})["token"])
        finished = ben.all("/matches?player=ben&status=finished")
        counted = [match for match in finished if match["origin"] not in ("import", "fork")]
        assert stats(ben, "ben")["matches"] == len(counted) > 0
