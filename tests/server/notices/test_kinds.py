"""When each kind of notice is sent, and what it says."""

import json

import pytest

from events.models import Item
from server.accounts import erasure, moderation, tokens
from server.notices import outbox
from server.notices.webhooks.models import Delivery
from tests.support.accounts import new_bot
from tests.support.background import work
from tests.support.manual import blocks
from tests.support.matches import all_decided, play, seated
from tests.support.notices import SITE, deliver_all

HOUR = 3600


@pytest.fixture
def told(ada, push_service):
    """What Ada's browser has been pushed since the last call."""
    push_service.add_device(ada)

    def since_last():
        deliver_all()
        pushes = push_service.pushes()
        push_service.received.clear()
        return [(push["type"], push["body"]) for push in pushes]

    return since_last


def until_turn_of(player, match, *players):
    def theirs(match):
        return match["seats"][match["to_act"]]["account_id"] == player.id

    return play(player.read(match), *players, until=theirs)


def test_a_push_is_a_sentence_and_a_link(ada, ben, push_service, settings):
    settings.TATAMI_PUBLIC_URL = SITE
    push_service.add_device(ada)
    match = ben.create(seats=["me", "@ada", "ai:easy"], visibility="private")
    deliver_all()
    assert push_service.pushes() == [
        {
            "type": "invited",
            "title": "You are invited",
            "body": "You are invited to a match of Ninjato against ben and Easy AI.",
            "url": f"{SITE}/#/matches/{match['id']}",
            "match_id": match["id"],
        }
    ]


def test_the_manuals_push_is_what_is_sent(ada, ben, push_service, settings, clock):
    shown = json.loads(*blocks("docs/api.md", "json", "Notices"))
    settings.TATAMI_PUBLIC_URL = shown["url"].partition("/#")[0]
    push_service.add_device(ada)
    match = until_turn_of(ada, seated(ada, ben), ada, ben)
    clock.shift(30)
    deliver_all()
    [push] = push_service.pushes()
    assert {name: value.replace(match["id"], shown["match_id"]) for name, value in push.items()} == shown


def test_a_turn_is_told_only_once_it_has_waited(ada, ben, told, clock):
    until_turn_of(ada, seated(ada, ben), ada, ben)
    clock.shift(29)
    assert told() == []
    clock.shift(1)
    assert told() == [("your_turn", "It is your turn in your match of Ninjato against ben.")]
    clock.shift(HOUR)
    assert told() == []


def test_a_turn_that_was_taken_is_not_told_and_the_next_waits_afresh(ada, ben, told, clock):
    match = until_turn_of(ada, seated(ada, ben), ada, ben)
    clock.shift(20)
    match = until_turn_of(ada, until_turn_of(ben, match, ada, ben), ada, ben)
    clock.shift(20)
    assert told() == []
    until_turn_of(ben, match, ada, ben)
    clock.shift(20)
    assert told() == []
    assert not Delivery.objects.exists()


def test_a_standard_webhook_still_hears_of_a_turn_at_once(ada, told, receiver):
    ada.post("/webhooks", {"url": receiver.url})
    ada.create()
    assert told() == []
    assert [request.payload["type"] for request in receiver.received] == ["your_turn"]


def test_an_answered_invitation_is_not_told(ada, ben, told):
    ada.do(ben.create(seats=["me", "@ada", "open"]), "join")
    assert told() == []


@pytest.mark.parametrize(("leaver", "ending"), [("ben", "you won"), ("ada", "ben won")])
def test_the_end_names_the_winner(ada, ben, told, leaver, ending):
    {"ada": ada, "ben": ben}[leaver].do(all_decided(seated(ada, ben), ada, ben), "resign")
    assert told() == [("finished", f"Your match of Ninjato against ben is over, and {ending}.")]


def test_a_slow_deadline_is_told_once_with_a_quarter_left(ada, ben, told, clock):
    ada.call("PATCH", "/me", {"notices": ["deadline"]})
    match = seated(ada, ben, clock={"move_seconds": 8 * HOUR, "bank_seconds": 4 * HOUR})
    until_turn_of(ada, match, ada, ben)
    clock.shift(9 * HOUR - 1)
    assert told() == []
    clock.shift(1)
    assert told() == [("deadline", "You have 3 hours left to move in your match of Ninjato against ben.")]
    clock.shift(HOUR)
    work("reminder")
    assert told() == []
    ben.do(match, "resign")
    clock.shift(HOUR)
    work("reminder")
    assert not Item.objects.filter(work="reminder").exists()


def test_a_move_puts_the_warning_off(ada, told, clock):
    ada.call("PATCH", "/me", {"notices": ["deadline"]})
    match = ada.create(clock={"move_seconds": 4 * HOUR})
    assert told() == []
    clock.shift(3 * HOUR)
    work("reminder")
    ada.act(match)
    assert told() == []
    clock.shift(3 * HOUR)
    assert [kind for kind, _ in told()] == ["deadline"]


def test_a_fast_clock_gives_no_warning(ada, told, clock):
    ada.create(clock={"move_seconds": 300})
    clock.shift(290)
    assert [kind for kind, _ in told()] == ["your_turn"]


def test_a_moderator_is_told_of_a_report_unless_it_is_theirs_or_about_them(ada, ben, cleo, told):
    def report(reporter, name):
        reporter.post("/reports", {"username": name, "reason": "spam"})
        return told()

    new_bot(ada, "robo")
    assert report(ben, "cleo") == []
    moderation.set_moderator("ada", True)
    assert report(ben, "cleo") == [("report", "A report waits for a moderator. Its reason: spam.")]
    assert report(ben, "ada") == report(ben, "robo") == report(ada, "ben") == []


def test_only_the_kinds_wanted_are_sent(ada, told):
    outbox.notify([ada.id], "message", "Queued before the change.", "/#/")
    assert ada.call("PATCH", "/me", {"notices": ["tournament"]})["notices"] == ["tournament"]
    outbox.notify([ada.id], "message", "Hello.", "/#/")
    outbox.notify([ada.id], "tournament", "The cup\r\nhas begun.", "/#/")
    assert told() == [("tournament", "The cup has begun.")]


def test_the_longest_notice_fits_a_push(ada, told):
    outbox.notify([ada.id], "message", "🍓" * 540, "/#/")
    assert told() == [("message", "🍓" * 540)]


def test_a_notice_goes_with_the_account_that_it_names(ada, ben, told):
    outbox.notify([ada.id], "message", "ben says hello.", "/#/", about=ben.id)

    erasure.erase_person(tokens.authenticate(ben.token))
    assert told() == []


def test_a_suspended_account_is_told_nothing(ada, told):
    outbox.notify([ada.id], "message", "Hello.", "/#/")
    moderation.set_suspended("ada", True)
    assert told() == []
