"""Every table, held against erasure and `GET /me/data`. A new table fails here until it is listed.

One person uses all that the server offers, with MARK in every name and text of theirs. The whole
database is then searched for that and for their ids, before and after they are erased.
"""

import json
from typing import NamedTuple

import pytest
from django.db import connection

from server.accounts.models import Account
from tests.api.access.notices import BROWSER
from tests.support.accounts import PASSWORD, cheap_passwords, new_bot, register  # noqa: F401
from tests.support.background import follow
from tests.support.environment import ROOT
from tests.support.fixtures import sign_up
from tests.support.matches import all_decided, exported, seated
from tests.support.notices import mail_settings  # noqa: F401
from tests.support.oauth import approved, exchange
from tests.support.receiver import dns  # noqa: F401

MARK = "zebulon"


class Personal(NamedTuple):
    """A table that can hold an account's id or name.

    It is `listed_as` a member of `/me/data`. Each other field is a reason: why it is `unlisted`
    instead, and why erasure leaves an id or a name in it.
    """

    listed_as: str | None = None
    unlisted: str | None = None
    keeps_id: str | None = None
    keeps_name: str | None = None


HISTORY = "Other people's matches and ratings rest on it, and an id tells of nobody once its name is gone."
IN_EXPORTS = "It is the matches themselves, each of which has an export, and secrets until it has ended."

PERSONAL = {
    "account": Personal("account", keeps_id=HISTORY),
    "former_name": Personal("former_names"),
    "token": Personal("tokens"),
    "oauth_authorization": Personal("approvals"),
    "block": Personal("blocks"),
    "rate_window": Personal(unlisted="Counts of requests.", keeps_id="Each row goes within a day."),
    "event": Personal(unlisted=IN_EXPORTS, keeps_id=HISTORY),
    "event_marker": Personal(unlisted="Names of streams.", keeps_id=HISTORY),
    "event_order": Personal(unlisted="Names of streams.", keeps_id=HISTORY),
    "snapshot": Personal(unlisted=IN_EXPORTS, keeps_id=HISTORY),
    "checkpoint": Personal(unlisted=IN_EXPORTS, keeps_id=HISTORY),
    "participant": Personal("matches", keeps_id=HISTORY),
    "edition": Personal("editions", keeps_id="Matches need it, and the id counts it against a quota."),
    "uploaded_edition": Personal("edition_names"),
    "nicknames": Personal("nicknames"),
    "idempotency_key": Personal("idempotency_keys"),
    "label": Personal("names_in_imports", keeps_id=HISTORY),
    "rating": Personal("ratings", keeps_id=HISTORY),
    "rating_change": Personal("rating_changes", keeps_id=HISTORY),
    "player_result": Personal("results", keeps_id=HISTORY),
    "player_totals": Personal(unlisted="Sums of the results.", keeps_id=HISTORY),
    "meeting": Personal(unlisted="Pairs of participants.", keeps_id=HISTORY),
    "standing": Personal(unlisted="Each tournament's standings show it.", keeps_id=HISTORY),
    "queue_entry": Personal("queue"),
    "destination": Personal("webhooks"),
    "delivery": Personal("deliveries"),
    "notice_preferences": Personal("notices"),
    "account_code": Personal("notices"),
    "job": Personal(
        unlisted="Whose turn is next, or an address that anybody may have typed.",
        keeps_name="The sweeper takes an address within a second.",
    ),
    "message": Personal("messages"),
    "report": Personal("reports", keeps_id="That a report was made stays on record, without its words."),
    "moderation_action": Personal("moderation", keeps_id="The log of moderators stays whole."),
    "review": Personal("waiting_reviews"),
    "tournament": Personal("tournaments", keeps_id=HISTORY),
    "tournament_name": Personal("tournaments"),
}
IMPERSONAL = {
    "django_migrations": "Names of migrations.",
    "heartbeat": "Names of the server's parts.",
    "tally": "Names of counters.",
    "server_key": "The server's own keys.",
    "listing": "Ids of matches and tournaments.",
    "ending": "Ids of matches.",
    "follower": "Names of followers.",
    **dict.fromkeys(
        ["deadline_reminder", "pending_ending", "uncounted_match"], "Version 1's ids of matches."
    ),
    "recovery_request": "Only version 1 writes to it, and its sweeper takes an address within a second.",
}
UNLISTED_OF_AN_ACCOUNT = {
    "password": "A secret.",
    "owner_id": "A bot cannot ask. Its owner's data lists it.",
    "suspended": "A suspended account cannot ask.",
}


def rows(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall()


def tables():
    """Those with a column that could hold text. The broker's queues are in a schema of their own."""
    numeric = ["bigint", "boolean", "double precision", "integer", "smallint", "timestamp with time zone"]
    found = "SELECT table_name FROM information_schema.columns WHERE table_schema = 'public'"
    views = {name for (name,) in rows("SELECT viewname FROM pg_views")}
    return {name for (name,) in rows(f"{found} AND data_type <> ALL(%s)", numeric)} - views


def holding(*texts):
    """The tables in which any of these stands, as text or as bytes."""
    pattern = "|".join([*texts, *(text.encode().hex() for text in texts)])
    return {name for name in tables() if rows(f'SELECT 1 FROM "{name}" t WHERE t::text ~* %s', pattern)}


def named(field):
    return {name for name, table in PERSONAL.items() if getattr(table, field)}


@pytest.fixture
def person(ben, mail_settings):  # noqa: F811
    """Somebody who has left a trace in every table that erasure must clear."""
    me, mona = register(f"{MARK}-once"), sign_up("mona", moderator=True)
    me.bot = new_bot(me, f"{MARK}-bot")
    me.call("PATCH", "/me", {"username": MARK, "email": f"{MARK}@example.com", "current_password": PASSWORD})
    me.username = MARK
    me.code = me.post("/me/recovery-code", {"current_password": PASSWORD})["code"]
    me.post("/devices", BROWSER)
    exchange(approved(me, client_id=MARK)["code"], client_id=MARK)
    me.webhooks = [
        account.post("/webhooks", {"url": "https://hooks.test/", "events": ["message", "finished"]})
        for account in (me, ben)
    ]
    match = all_decided(seated(me, ben, rated=True), me, ben)
    key = {"Idempotency-Key": MARK}
    said = me.post(f"/matches/{match['id']}/messages", {"text": f"I am {MARK}."}, headers=key)
    me.do(match, "messages", {"text": MARK})
    ben.do(match, "resign")
    follow()
    me.do(match, "review")
    ben.post("/imports", exported(ben, match))
    edition = (ROOT / "tests/formats/1/edition.toml").read_bytes()
    me.post(f"/games/strawberry-ninja/editions?name={MARK}", edition)
    me.create(seats=[f"me:{MARK}", "me"])
    for account in (me, me.bot):
        account.post("/queue", {"game": "ninjato"})
    me.post("/tournaments", {"name": f"{MARK}'s cup", "game": "ninjato", "format": "knockout"})
    me.post("/reports", {"username": "ben", "reason": "other", "text": f"Says {MARK}."})
    ben.post("/reports", {"username": MARK, "reason": "abuse", "text": MARK, "message_id": said["id"]})
    for type, target in (("remove_message", said["id"]), ("rename", me.bot.id)):
        mona.post("/moderation/actions", {"type": type, "target": target, "reason": f"It was {MARK}."})
    me.post("/blocks", {"username": "mona"}), mona.post("/blocks", {"username": MARK})
    return me


def test_every_table_is_listed_with_its_reasons(db):
    assert tables() == PERSONAL.keys() | IMPERSONAL.keys()
    assert named("listed_as") ^ named("unlisted") == PERSONAL.keys()


def test_the_scene_reaches_every_table_that_erasure_must_clear_and_no_impersonal_one(person):
    reached = holding(MARK, person.id, person.bot.id)
    assert reached <= PERSONAL.keys()
    assert PERSONAL.keys() - reached <= named("unlisted") & (named("keeps_id") | named("keeps_name"))


def test_my_data_has_every_table_and_no_secret(person):
    data = person.get("/me/data")
    assert [name for name in named("listed_as") if not data[PERSONAL[name].listed_as]] == []
    columns = {field.attname for field in Account._meta.fields}
    assert columns - data["account"].keys() == UNLISTED_OF_AN_ACCOUNT.keys()
    secrets = [person.token, person.code, person.webhooks[0]["secret"], "scrypt$"]
    assert [secret for secret in secrets if secret in json.dumps(data)] == []


def test_erasure_leaves_only_what_has_a_reason(person):
    person.call("DELETE", "/me", {"current_password": PASSWORD})
    assert holding(MARK) <= named("keeps_name")
    assert holding(person.id, person.bot.id) <= named("keeps_id")
