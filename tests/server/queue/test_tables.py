from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from server.queue.tables import NEIGHBOURS, Candidate, Waiting, table_for


def waiting(name, rating=1500, waited=0, side="humans", opponents="any", party=None):
    return Candidate(name, name, party or name, side, opponents, rating, waited)


def seated(first, *others, players=2):
    table = table_for(first, others, players)
    return table and "".join(candidate.account for candidate in table)


def test_the_nearest_rating_is_chosen():
    assert seated(waiting("a"), waiting("b", 1600), waiting("c", 1480), waiting("d", 1550)) == "ac"


def test_the_reach_of_both_must_have_widened_enough():
    assert seated(waiting("a", 1500, waited=60), waiting("b", 1900, waited=9)) is None
    assert seated(waiting("a", 1500, waited=60), waiting("b", 1900, waited=10)) == "ab"


def test_a_near_candidate_whom_the_rest_refuse_does_not_block_the_table():
    bot = waiting("b", side="bots")
    people = [waiting(name, 1550, opponents="humans") for name in "cd"]
    assert seated(waiting("a"), bot, *people, players=3) == "acd"


def test_only_neighbours_of_a_kind_that_fits_are_looked_at():
    crowd = [waiting(f"p{number}", 1000 + number, opponents="bots") for number in range(1000)]
    bot = waiting("bot", side="bots", opponents="humans")
    pool = Waiting([*crowd, bot])
    assert pool.near(crowd[0]) == [bot]
    assert pool.near(bot) == crowd[500 - NEIGHBOURS : 500 + NEIGHBOURS]
    pool.remove(bot)
    assert pool.near(crowd[0]) == []


CANDIDATES = st.builds(
    waiting,
    name=st.uuids().map(str),
    rating=st.integers(1200, 1800),
    waited=st.integers(0, 20),
    side=st.sampled_from(["humans", "bots"]),
    opponents=st.sampled_from(["humans", "bots", "any", "any"]),
    party=st.sampled_from("pqrstu"),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(CANDIDATES, min_size=2, max_size=12), st.integers(2, 4))
def test_everyone_at_a_table_gets_what_they_asked_for(candidates, players):
    first, *others = candidates
    table = table_for(first, Waiting(candidates).near(first), players)
    if table is None:
        assert players > 2 or not any(first.accepts(other) and other.accepts(first) for other in others)
        return
    assert len({candidate.party for candidate in table}) == len(table) == players
    for one, other in combinations(table, 2):
        assert one.opponents in ("any", other.side)
        assert other.opponents in ("any", one.side)
        assert abs(one.rating - other.rating) <= 150 + 25 * min(one.waited, other.waited)
