"""Each format, held against what trying every possibility gives."""

from collections import Counter
from itertools import combinations

import pytest

from games.tournament import entries, events, progress
from games.tournament.seating import seats_held
from games.tournament.settings import Settings
from games.tournament.standings import standings
from tests.rigs.tournament_field import Field, favourite_wins


def every_round(entrants, seats):
    """Every way to fill as many tables as can be, with a bye for each who is left."""

    def splits(rest):
        if not rest:
            yield []
            return
        for others in combinations(rest[1:], seats - 1):
            for more in splits([each for each in rest[1:] if each not in others]):
                yield [(rest[0], *others), *more]

    for byes in combinations(entrants, len(entrants) % seats):
        for tables in splits([each for each in entrants if each not in byes]):
            yield tables + [(each,) for each in byes]


@pytest.mark.parametrize("size", range(2, 14))
@pytest.mark.parametrize("matches", [1, 2])
def test_in_a_round_robin_all_meet_once_and_share_the_seats(size, matches):
    field = Field("round_robin", size, matches_per_pairing=matches).play()
    entrants = field.tournament.entrants
    met = sorted(sorted(pairing.entrants) for pairing in field.pairings if not pairing.is_bye)
    assert met == sorted(map(sorted, combinations(entrants, 2)))
    for pairings in field.tournament.rounds:
        assert sorted(each for pairing in pairings for each in pairing.entrants) == sorted(entrants)
    for entrant in entrants.values():
        held = seats_held(entrant)
        assert abs(held[0] - held[1]) == matches * (size - 1) % 2
        assert entrant.byes == size % 2
    assert sum(row.points for row in standings(field.tournament)) == len(met) * matches


@pytest.mark.parametrize("size", [*range(2, 19), 33])
def test_in_a_knockout_of_favourites_each_round_keeps_the_best_half(size):
    field = Field("knockout", size).play(favourite_wins)
    rounds = field.tournament.rounds
    for number, pairings in enumerate(rounds):
        left = min(size, 2 ** (len(rounds) - number))
        assert sorted(int(e[1:]) for pairing in pairings for e in pairing.entrants) == [*range(1, left + 1)]
    byes = [int(pairing.entrants[0][1:]) for pairing in field.pairings if pairing.is_bye]
    assert sorted(byes) == [*range(1, 2 ** len(rounds) - size + 1)]
    assert [row.rank for row in standings(field.tournament)][:5] == [1, 2, 3, 3, 5][:size]


@pytest.mark.parametrize("seed", range(20))
def test_a_knockout_puts_out_all_but_one_and_never_one_who_scored_more(seed):
    field = Field("knockout", 2 + seed, seed, matches_per_pairing=1 + seed % 3).play()
    first, *others = standings(field.tournament)
    assert (first.status, {row.status for row in others}) == ("playing", {"eliminated"})
    for entrant in field.tournament.entrants.values():
        for pairing in entrant.pairings if entrant is first.entrant else entrant.pairings[:-1]:
            assert all(pairing.points(entrant.id) >= pairing.points(e) for e in pairing.rivals(entrant.id))


def test_a_level_knockout_has_two_play_offs_and_then_goes_to_the_better_seed():
    field = Field("knockout", 2).play(lambda seats: [1, 1])
    assert [fixture.seats[0] for fixture in field.pairings[0].fixtures] == ["e1", "e2", "e1"]
    assert [(row.entrant.id, row.rank) for row in standings(field.tournament)] == [("e1", 1), ("e2", 2)]

    results = iter([[1, 1], [1, 2]])
    field = Field("knockout", 2).play(lambda seats: next(results))
    assert standings(field.tournament)[0].entrant.id == "e2"


@pytest.mark.parametrize(("size", "seats"), [(n, seats) for seats in (2, 3, 4) for n in range(seats, 10)])
@pytest.mark.parametrize("seed", range(2))
def test_no_swiss_round_could_have_been_better(size, seats, seed):
    field = Field("swiss", size, seed, seats=seats, rounds=10)
    entrants = field.tournament.entrants

    def check(drawn):
        past = Counter(frozenset(pairing.entrants) for pairing in field.pairings)
        points = {name: field.tournament.points(entrant) for name, entrant in entrants.items()}

        def faults(tables):
            byes = [table[0] for table in tables if len(table) == 1]
            full = [table for table in tables if len(table) > 1]
            second_byes = sum(past[frozenset([each])] for each in byes)
            repeats = sum(past[frozenset(table)] for table in full)
            if seats > 2:
                return second_byes, repeats > 0
            # A bye is a rival who is a point behind the last.
            gaps = [points[a] - points[b] for a, b in full]
            gaps += [points[each] - min(points.values()) + 12 for each in byes]
            return second_byes, repeats, sum(gap**2 for gap in gaps)

        assert sorted(each for table in drawn for each in table) == sorted(entrants)
        assert faults(drawn) == min(map(faults, every_round(list(entrants), seats)))

    field.before_draw = check
    field.play()
    byes = [entrant.byes for entrant in entrants.values()]
    assert (len(field.tournament.rounds), max(byes) - min(byes) <= 1) == (10, True)


@pytest.mark.parametrize(("size", "seats"), [(32, 2), (27, 3), (32, 4)])
def test_a_larger_swiss_seats_like_with_like_and_shares_the_seats(size, seats):
    field = Field("swiss", size, seats=seats, rounds=4).play(favourite_wins)
    for pairing in field.tournament.rounds[1]:
        assert len({field.tournament.entrants[e].pairings[0].points(e) for e in pairing.entrants}) == 1
    for entrant in field.tournament.entrants.values():
        assert max(seats_held(entrant).values()) <= (3 if seats == 2 else 2)
    assert standings(field.tournament)[0].entrant.id == "e1"


@pytest.mark.parametrize("format", ["round_robin", "knockout", "swiss"])
@pytest.mark.parametrize("seed", range(40))
def test_it_ends_whoever_leaves_and_whatever_is_aborted(format, seed):
    seats, kind = 2 + seed % 3 if format == "swiss" else 2, "bot" if seed % 2 else "human"
    field = Field(format, 4 + seed % 7, seed, kind, seats=seats, matches_per_pairing=1 + seed % 4, at_once=2)
    tournament, rng = field.tournament, field.rng

    def mishap():
        busy = Counter(each for _, fixture in tournament.under_way.values() for each in fixture.seats)
        assert max(busy.values(), default=0) <= (2 if kind == "bot" else 1)
        while tournament.playing and rng.random() < 0.02 * (seed % 10):
            field.apply(entries.withdraw(tournament, rng.choice(tournament.playing).id, "left"))
        if tournament.under_way and rng.random() < 0.3:
            field.apply(progress.after_abort(tournament, rng.choice(list(tournament.under_way))))

    field.play(between=mishap)
    assert all(pairing.played_out for pairing in field.pairings)
    assert len(standings(tournament)) == len(tournament.entrants)
    assert progress.due_at(tournament) is None


def test_a_match_is_replayed_after_one_abort_and_void_after_two():
    field = Field("round_robin", 2)
    for _ in range(2):
        field.advance()
        field.apply(progress.after_abort(field.tournament, *field.tournament.under_way))
    field.advance()
    assert (field.tournament.status, field.pairings[0].fixtures[0].status) == ("finished", "void")
    assert [row.points for row in standings(field.tournament)] == [0, 0]


@pytest.mark.parametrize(("seconds", "status", "forfeits"), [(60, "absent", 8), (5, "playing", 22)])
def test_one_who_keeps_losing_on_time_is_withdrawn_unless_it_holds_nobody_up(seconds, status, forfeits):
    field = Field("round_robin", 12, matches_per_pairing=2)
    tournament = field.tournament
    while tournament.status == "running":
        field.advance()
        others = [match for match, (_, fixture) in tournament.under_way.items() if "e1" not in fixture.seats]
        if not others:
            field.wait(seconds)
        for match in others or list(tournament.under_way):
            seats = tournament.under_way[match][1].seats
            field.finish(match, [1 + (each == "e1") for each in seats], {"e1"} & set(seats))
    last = standings(tournament)[-1]
    assert (last.entrant.id, last.status, last.played, last.points) == ("e1", status, forfeits, 0)


def test_one_who_withdraws_from_a_larger_table_is_placed_last_at_it():
    field = Field("swiss", 3, seats=3, rounds=1, matches_per_pairing=2, kind="human")
    field.advance()
    field.apply(events.Withdrawn("e1", "left"))
    field.play(favourite_wins)
    assert [len(fixture.seats) for fixture in field.pairings[0].fixtures] == [3, 2]
    points = {row.entrant.id: row.points for row in standings(field.tournament)}
    assert points == {"e1": 1, "e2": 1.5, "e3": 0.5}


@pytest.mark.parametrize(("matches", "most"), [(1, 256), (2, 182), (100, 26)])
def test_a_round_robin_of_many_matches_has_less_room(matches, most):
    assert Settings(game="ninjato", format="round_robin", matches_per_pairing=matches).capacity == most
