"""The runner, whatever other accounts and the network do to it."""

import random
import socket
from contextlib import suppress

import pytest
from tatami_client import Client, TatamiError

from tests.rigs.proxy import Proxy
from tests.support.bots import hasty, new_bot, new_player, running, seat_of
from tests.support.stack import wait_until

GAME = "strawberry-ninja"


class Link(Proxy):
    def reset(self):
        """Break every connection, and let new ones through."""
        broken = self._sockets[1:]
        self.forward_new_connections()
        for each in broken:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def link(server):
    with Link(server.port) as link:
        yield link


@pytest.fixture
def linked(bot, link):
    with Client(f"http://127.0.0.1:{link.port}", bot.token) as client:
        yield client


def invite(host, guest):
    return host.create_match(game=GAME, seats=["me", seat_of(guest)])


def play_out(player, match):
    while not (match := player.wait(match["id"]))["ended_at"]:
        player.act(match, hasty(match))
    return match


def test_two_bots_with_one_slot_that_challenge_each_other_play(server, bot):
    with new_bot(server) as rival:
        challenges = [{"game": GAME, "seats": ["me", seat_of(other)]} for other in (rival, bot)]
        for client, challenge in zip((bot, rival), challenges, strict=True):
            client.create_match(**challenge)
        with (
            running(bot, hasty, challenge=challenges[0], at_once=1, matches=1) as one,
            running(rival, hasty, challenge=challenges[1], at_once=1, matches=1) as two,
        ):
            for run in (one, two):
                assert "finished" in [match["status"] for match in run.result(60)]


def test_an_unanswered_challenge_makes_way_for_an_invitation(server, bot, person):
    with new_bot(server) as absent:
        challenge = {"game": GAME, "seats": ["me", seat_of(absent)]}
    with running(bot, hasty, challenge=challenge, at_once=1, matches=1) as run:
        [unanswered] = wait_until(lambda: list(bot.matches(mine=True)))
        played = play_out(person, invite(person, bot))
        assert [match["id"] for match in run.result(60)] == [played["id"]]
    assert bot.match(unanswered["id"])["abort_reason"] == "creator_left"


def test_running_matches_are_played_out_before_a_failed_challenge_is_raised(server, bot, person):
    match = invite(person, bot)
    bot.join(match["id"])
    ended = []
    with new_player(server) as rival:
        rival.block(bot.me()["username"])
        challenge = {"game": GAME, "seats": ["me", seat_of(rival)]}
    with running(bot, hasty, challenge=challenge, on_end=ended.append) as run:
        assert play_out(person, match)["result"]["reason"] == "completed"
        assert run.exception(60).code == "forbidden"
    assert [each["id"] for each in ended] == [match["id"]]


def test_a_match_that_starts_and_ends_while_the_link_is_down_is_reported_once(bot, person, link, linked):
    ended = []
    with running(linked, hasty, on_end=lambda match: ended.append(match["id"])):
        first = play_out(person, invite(person, bot))
        wait_until(lambda: ended)
        link.swallow()
        missed = bot.resign(bot.create_match(game=GAME, seats=["me"])["id"])
        link.reset()
        wait_until(lambda: len(ended) > 1)
        link.reset()
        last = play_out(person, invite(person, bot))
        wait_until(lambda: last["id"] in ended)
    assert ended == [first["id"], missed["id"], last["id"]]


def test_it_enters_a_tournament_by_its_link_and_returns_when_that_is_over(server, bot, person):
    settings = {"entrants": "bots", "ai": ["easy"], "visibility": "private"}
    cup = person.create_tournament("Cup", "ninjato", "round_robin", **settings)
    with running(
        bot, hasty, tournament=f"{server.url}/#/tournaments/{cup['id']}?invite={cup['invite']}"
    ) as run:
        wait_until(lambda: len(list(person.standings(cup["id"]))) == 2)
        person.start_tournament(cup["id"])
        [match] = run.result(120)
    assert (match["tournament_id"], match["result"]["reason"]) == (cup["id"], "completed")
    assert person.tournament(cup["id"])["status"] == "finished"
    [only_round] = person.rounds(cup["id"])
    assert only_round["pairings"][0]["matches"][0]["id"] == match["id"]


def test_a_tournament_that_cannot_be_entered_ends_the_run_with_the_cause(bot):
    with running(bot, hasty, tournament="nothing") as run:
        assert run.exception(60).code == "not_found"


def meddle(rng, person, bot, link):
    """One thing that another account or the network may do."""
    live = [match for match in person.matches(mine=True) if not match["ended_at"]]
    match = rng.choice(live) if live else invite(person, bot)
    deeds = [
        lambda: invite(person, bot),
        lambda: person.create_match(game=GAME, seats=["me", seat_of(bot)], visibility="private"),
        lambda: person.join(match["id"]),
        lambda: person.join(match["id"]),
        lambda: person.leave(match["id"]),
        lambda: person.resign(match["id"]),
        lambda: match["legal_actions"] and person.act(match, rng.choice(match["legal_actions"])),
        lambda: match["legal_actions"] and person.act(match, hasty(match)),
        link.swallow,
        link.reset,
        link.reset,
    ]
    with suppress(TatamiError):
        rng.choice(deeds)()


@pytest.mark.parametrize("seed", range(4))
def test_after_any_meddling_it_still_plays_and_has_reported_each_ending_once(bot, person, link, linked, seed):
    rng, ended = random.Random(seed), []
    challenge = {"game": GAME, "seats": ["me", seat_of(person)]}
    options = {"challenge": challenge, "at_once": rng.randint(1, 3), "on_end": ended.append}
    with running(linked, hasty, **options) as run:
        wait_until(lambda: list(person.matches(invited=True)))
        for _ in range(60):
            meddle(rng, person, bot, link)
        link.reset()
        last = invite(person, bot)

        def everything_is_over():
            live = [match for match in person.matches(mine=True) if not match["ended_at"]]
            for match in live:
                if match["legal_actions"]:
                    person.act(match, hasty(match))
            # Only the bot's own challenges may be left, which nobody answers now.
            return all(match["status"] == "open" and not match["your_seats"] for match in live)

        wait_until(everything_is_over, 120)
        assert person.match(last["id"])["result"]["reason"] == "completed"
        # A challenge that the runner took back is not reported.
        owed = {
            match["id"]
            for match in bot.matches(mine=True)
            if match["ended_at"] and match["your_seats"] and match["abort_reason"] != "creator_left"
        }
        wait_until(lambda: owed <= {match["id"] for match in ended})
        assert not run.done()
    assert len({match["id"] for match in ended}) == len(ended)
