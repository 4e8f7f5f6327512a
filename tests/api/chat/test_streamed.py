"""Chat on the streams of a real server."""

from itertools import takewhile

import psycopg
import pytest

from tests.support.live import Remote
from tests.support.matches import say, seated


@pytest.fixture
def people(server):
    return [Remote(server.url) for _ in range(3)]


def next_chat(stream):
    return next(message for message in stream if message.event == "chat")


def test_both_streams_send_each_new_message_once_in_order_without_an_id(people):
    ada, ben, _ = people
    match = seated(ada, ben)
    say(ben, match, "before the stream")
    with (
        ada.stream(f"/matches/{match['id']}/stream?include=chat,labels") as table,
        ada.stream("/me/stream?include=chat") as mine,
    ):
        said = [say(author, match, f"{n}\n\nevent: match") for n, author in enumerate([ben, ada] * 4)]
        for stream in (table, mine):
            assert [next_chat(stream) for _ in said] == [("chat", each, None) for each in said]
        ben.do(match, "resign")
        assert "chat" not in [message.event for message in table]
        afterwards = say(ben, match, "sorry")
        assert next_chat(mine).data == afterwards


def test_only_the_seated_who_ask_and_do_not_block_are_sent_it(server, people):
    ada, ben, cleo = people
    match = seated(ada, ben, visibility="public")
    path = f"/matches/{match['id']}/stream"
    ada.post("/blocks", {"username": ben.username})
    manager = Remote(server.url, sign_up=False)
    manager.token = ben.post("/tokens", {"name": "no reading", "scopes": ["manage"]})["token"]
    with (
        ben.stream(path + "?include=chat") as author,
        ben.stream(path) as unasked,
        ada.stream(path + "?include=chat") as blocker,
        cleo.stream(path + "?include=chat") as spectator,
        manager.stream(path + "?include=chat") as unscoped,
    ):
        said = [say(ben, match, "blocked"), say(ada, match, "heard")]
        assert [next_chat(author).data for _ in said] == said
        assert next_chat(blocker).data == said[1]
        ben.do(match, "resign")
        for stream in (unasked, blocker, spectator, unscoped):
            assert "chat" not in [message.event for message in stream]


def test_a_seat_taken_while_watching_hears_and_a_lost_notification_costs_only_time(server, people):
    ada, ben, _ = people
    match = ada.create(seats=["me", "open", "open"])
    with ben.stream(f"/matches/{match['id']}/stream?include=chat") as stream:
        ben.do(match, "join")
        list(takewhile(lambda message: not message.data.get("your_seats"), stream))
        with psycopg.connect(server.database_url) as database:
            database.execute(
                "INSERT INTO message (id, match_id, account_id, text, at) VALUES (%s,%s,%s,'quiet',now())",
                (match["id"], match["id"], ada.id),
            )
        assert next_chat(stream).data["text"] == "quiet"
