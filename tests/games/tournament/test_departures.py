"""Going out and coming back, at every moment of every format."""

from contextlib import suppress

import pytest

from games.refusal import Refusal
from games.tournament import entries, events, organizing, progress, situation, views
from games.tournament.settings import Pause
from games.tournament.standings import standings
from tests.rigs.tournament_field import Field, favourite_wins


def rows(field):
    return {row.entrant.id: row for row in standings(field.tournament)}


def finish_round(field):
    for match, (_, fixture) in list(field.tournament.under_way.items()):
        field.finish(match, favourite_wins(fixture.seats))


@pytest.mark.parametrize("format", ["round_robin", "knockout", "swiss"])
@pytest.mark.parametrize("rate", [0.03, 0.15, 0.4])
def test_it_ends_and_nobody_who_is_out_is_paired_waited_for_or_first(format, rate):
    for seed in range(60):
        starts = [None] if format == "round_robin" else [None, Pause(60), "manual"]
        field = Field(
            format,
            4 + seed % 8,
            seed,
            ["human", "bot"][seed % 2],
            seats=2 + seed % 3 if format == "swiss" else 2,
            matches_per_pairing=1 + seed // 7 % 2,
            round_start=starts[seed // 3 % len(starts)],
        )
        play_with_mishaps(field, rate)
        table = standings(field.tournament)
        expelled = [row.rank for row in table if row.status in ("removed", "disqualified")]
        others = [row.rank for row in table if row.status not in ("removed", "disqualified")]
        assert min(expelled, default=99) > max(others, default=1), seed
        assert not others or min(others) == 1, seed
        assert progress.due_at(field.tournament) is None
        for number in range(len(field.tournament.rounds)):
            views.round_view(field.tournament, number + 1, {})


def play_with_mishaps(field, rate):
    """A ban is a removal, and a voiding a disqualification."""
    tournament, rng = field.tournament, field.rng

    def mishap():
        while rng.random() < rate:
            who, what = rng.choice(list(tournament.entrants)), rng.randrange(6)
            with suppress(Refusal):
                if change := (
                    organizing.readmit(tournament, who)
                    if what > 3
                    else entries.withdraw(
                        tournament, who, ("left", "removed", "absent", "disqualified")[what]
                    )
                ):
                    field.apply(change)

    def only_those_in(tables):
        if tournament.settings.format != "round_robin":
            assert all(tournament.present(table) == table for table in tables)

    field.before_draw = only_those_in
    for _ in range(2000):
        mishap()
        if tournament.status == "finished":
            return
        if change := progress.next_change(tournament, field.now):
            field.apply(change)
        elif ready := next(progress.ready_matches(tournament), None):
            assert tournament.present(ready.seats) == ready.seats
            field.apply(events.MatchStarted(*ready[:3], str(tournament.version), ready.seats))
        elif tournament.under_way:
            match, (_, fixture) = rng.choice(list(tournament.under_way.items()))
            if rng.random() < 0.1:
                field.apply(progress.after_abort(tournament, match))
            else:
                field.finish(match, field.by_lot(fixture.seats))
        else:
            # Nothing but a pause is left to wait for, and only two who are still in are worth one.
            states = [situation.of(tournament, each).state for each in tournament.entrants]
            assert states.count("waiting") + states.count("bye") >= 2
            wait = progress.interval(tournament)
            if rng.random() < 0.5:
                field.apply(organizing.call_round(tournament, wait.round))
            else:
                field.now = wait.until
    raise AssertionError("It does not end.")


@pytest.mark.parametrize("reason", ["left", "removed", "absent", "disqualified"])
def test_one_who_goes_out_during_a_knockout_match_does_not_go_on_by_winning_it(reason):
    field = Field("knockout", 4)
    field.advance()
    field.apply(events.Withdrawn("e1", reason))
    field.play(favourite_wins)
    assert set(field.tournament.rounds[1][0].entrants) == {"e2", "e4"}
    assert views.round_view(field.tournament, 1, {}).pairings[0].won_by == "withdrawal"


def test_a_winner_who_goes_in_the_pause_gives_a_bye_and_nobody_waits_for_it():
    field = Field("knockout", 4, round_start="manual")
    field.advance()
    finish_round(field)
    field.apply(events.Withdrawn("e1", "left"))
    field.play()
    assert {name: row.rank for name, row in rows(field).items()} == {"e2": 1, "e1": 2, "e3": 3, "e4": 3}


def test_buchholz_waits_for_a_result_and_counts_a_stand_in_for_a_bye():
    field = Field("swiss", 3, rounds=2)
    field.advance()
    assert [row.tie_breaks["buchholz"] for row in rows(field).values()] == [1, 0, 0]
    finish_round(field)
    field.advance()
    # e1 beat e2, who now has the bye, and is playing e3, who had the first.
    assert {name: row.tie_breaks["buchholz"] for name, row in rows(field).items()} == {
        "e1": 1,
        "e2": 2,
        "e3": 1,
    }


def test_a_rivals_rounds_after_leaving_count_as_draws():
    field = Field("swiss", 4, rounds=3)
    field.advance()
    finish_round(field)
    field.apply(events.Withdrawn("e3", "left"))
    field.play(favourite_wins)
    met = [rival for pairing in field.tournament.entrants["e1"].pairings for rival in pairing.rivals("e1")]
    table = rows(field)
    assert (sorted(met), table["e3"].points) == (["e2", "e3", "e4"], 0)
    assert table["e1"].tie_breaks["buchholz"] == table["e2"].points + table["e4"].points + 2 * 0.5


def test_one_that_finished_under_the_first_scoring_keeps_its_ranks():
    field = Field("knockout", 2)
    field.advance()
    field.apply(events.Withdrawn("e1", "removed"))
    finish_round(field)
    field.apply(events.Finished())
    assert [(name, row.rank) for name, row in rows(field).items()] == [("e1", 1), ("e2", 2)]
