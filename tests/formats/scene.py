"""Using a server until it holds one of everything that it can store."""

from contextlib import contextmanager

import httpx
from cryptography.hazmat.primitives.asymmetric import ec

from config.local.ports import LOOPBACK
from tests.support import tournaments
from tests.support.commands import succeeds
from tests.support.live import Remote
from tests.support.matches import SHORTEST, all_decided, exported, play, recorded, seated
from tests.support.notices import P256, SITE, MailServer, Subscriber, to_base64
from tests.support.receiver import Receiver
from tests.support.stack import wait_until

PASSWORD = "a password of format tests"
EDITION = b'[field]\nclover = { effect = "nap", copies = 6 }\nburrow = { effect = "tunnel", copies = 4 }\n'
# Not random, so that a later release's push to the stored device can be read.
DEVICE = Subscriber(ec.derive_private_key(2, P256), b"a format's tests")
A_DAY = {"move_seconds": 86400}


def sign_up(url, name):
    player = Remote(url)
    player.username = player.call("PATCH", "/me", {"username": name, "password": PASSWORD})["username"]
    return player


def finish(match, *players):
    """Play a match to its end by first legal actions. Any other seat is the AI's."""
    while not (match := players[0].read(match))["ended_at"]:
        seat = match["seats"][match["to_act"]]
        if mover := next((player for player in players if player.id == seat["account_id"]), None):
            mover.act(mover.read(match))
        else:
            players[0].read(match, f"/wait?after={match['version']}")
    return match


def play_matches(ada, ben):
    """All that the first release could do, and nothing that it could not."""
    ninjato = recorded(ada, SHORTEST["ninjato"], visibility="public")
    recorded(ada, visibility="private")
    undone = ada.act(ada.create(), {"type": "visit_dojo"})
    ada.do(play(ada.do(undone, "undo", {"version": undone["version"]}), ada, moves=4), "resign")
    fork = ada.do(play(ada.do(ninjato, "fork", {"at": 30, "seats": ["me", "me"]}), ada, moves=5), "resign")
    ada.post("/imports", exported(ada, fork))
    edition = ada.post("/games/strawberry-ninja/editions", EDITION)["id"]
    finish(ada.create("strawberry-ninja", ["me", "ai:easy"], edition=edition), ada)
    rated = all_decided(seated(ada, ben, rated=True), ada, ben)
    ben.do(rated, "resign")
    ben.do(ada.do(rated, "rematch"), "leave")
    timed = ada.act(ada.create("strawberry-ninja", ["me"], clock={"move_seconds": 1, "bank_seconds": 1}))
    while not timed["ended_at"]:
        timed = ada.read(timed, f"/wait?after={timed['version']}")
    table = ada.create(seats=["me", "link", "open"])
    ben.do(table, "join", {"invite": table["invite"]})
    ben.do(table, "leave")
    ada.do(table, "leave")
    ada.post("/bots", {"username": "adabot"})
    ada.post("/tokens", {"name": "reader", "scopes": ["read"]})

    # These are left under way.
    play(seated(ada, ben, rated=True, clock=A_DAY), ada, ben, moves=9)
    against_the_ai = ada.create("strawberry-ninja", ["me", "ai:easy"], edition=edition)
    ada.act(ada.read(against_the_ai, "/wait"))
    wait_until(lambda: ada.read(against_the_ai)["legal_actions"])
    ada.create(seats=["me", "link"])
    ada.create(seats=["me:Ann", "me:Bo"])


@contextmanager
def outside_world():
    """A mail server and a receiver of webhooks and pushes, with the settings that lead a server to them."""
    with MailServer().running() as mail, Receiver().running() as receiver:
        settings = {
            "TATAMI_EMAIL_URL": f"smtp://{LOOPBACK}:{mail.port}",
            "TATAMI_PUBLIC_URL": SITE,
            "TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1",
        }
        yield mail, receiver, settings


def turn_on_notices(ada, mail, receiver):
    """Returns the secrets that are shown only once."""
    ada.call("PATCH", "/me", {"email": "ada@tatami.test", "current_password": PASSWORD})
    wait_until(lambda: mail.envelopes)
    ada.post("/me/email/verify", {"code": mail.code()})
    ada.call("PATCH", "/me", {"email_notices": True, "notices": ["deadline", "message", "tournament"]})
    keys = {"p256dh": to_base64(DEVICE.point), "auth": to_base64(DEVICE.auth)}
    ada.post(
        "/devices", {"kind": "web_push", "subscription": {"endpoint": f"{receiver.url}/push", "keys": keys}}
    )
    ada.post("/webhooks", {"url": f"{receiver.url}/slack", "events": ["finished"], "format": "slack"})
    webhook = ada.post("/webhooks", {"url": receiver.url, "events": ["message"]})
    recovery = ada.post("/me/recovery-code", {"current_password": PASSWORD})
    return {"webhook_secret": webhook["secret"], "recovery_code": recovery["code"]}


def hold_tournaments(ada, ben, cleo):
    def decided(cup):
        for match in tournaments.running(ada, cup):
            seated = {seat["account_id"] for seat in match["seats"]}
            (cleo if cleo.id in seated else ben).do(match, "resign")
        return tournaments.read(ada, cup)["status"] == "finished"

    def start(*entrants, **settings):
        return tournaments.do(ada, tournaments.create(ada, *entrants, clock=A_DAY, **settings), "start")

    for format in ("round_robin", "swiss", "knockout"):
        cup = start(ada, ben, cleo, format=format)
        wait_until(lambda cup=cup: decided(cup))
    called_off = tournaments.create(ada, ben, cleo)
    tournaments.do(ben, called_off, "leave", {})
    tournaments.do(ada, called_off, "remove", {"username": cleo.username})
    tournaments.do(ada, called_off, "cancel")
    tournaments.create(ada, ben, ai=["easy"], visibility="private")
    under_way = start(ada, ben, matches_per_pairing=2)
    play(wait_until(lambda: tournaments.running(ada, under_way))[0], ada, ben, moves=3)


def moderate(served, ada, ben, cheat):
    def act(type, target):
        ada.post("/moderation/actions", {"type": type, "target": target, "reason": "It broke the rules."})

    succeeds("moderator", ada.username, "--data", served.folder.path)
    won = all_decided(seated(ben, cheat, rated=True), ben, cheat)
    said = cheat.do(won, "messages", {"text": "Give up."})
    ben.do(won, "resign")
    report = ben.post("/reports", {"username": cheat.username, "reason": "abuse", "message_id": said["id"]})
    ben.post(
        "/reports", {"username": cheat.username, "reason": "cheating", "match_id": won["id"], "text": "Odd."}
    )
    act("abort_match", seated(ben, cheat, visibility="public")["id"])
    ada.post("/blocks", {"username": cheat.username})
    act("remove_message", said["id"])
    act("close_report", report["id"])
    for type in ("void_results", "rename", "ban"):
        act(type, cheat.id)


def play_through_a_restore(served, ada, ben):
    """So the record holds an outage too."""
    match = play(seated(ada, ben, rated=True, clock=A_DAY), ada, ben, moves=5)
    served.process.terminate()
    served.process.wait()
    succeeds("rewound", "--data", served.folder.path)
    served.start()
    ben.do(play(ada.read(match), ada, ben, moves=9), "resign")


def let_an_app_in(served, ada):
    def send(path, **form):
        answer = httpx.post(
            f"{served.url}/oauth/{path}", data={"client_id": "Board", **form}, trust_env=False
        )
        return answer.raise_for_status().json()

    device = send("device", scope="read")
    ada.post(f"/oauth/devices/{device['user_code']}")
    send(
        "token", grant_type="urn:ietf:params:oauth:grant-type:device_code", device_code=device["device_code"]
    )
    # A second one is left unanswered.
    send("device", scope="read")


def run_a_club(served, ada, ben):
    match = all_decided(seated(ada, ben), ada, ben)
    for player, text in ((ben, "Good luck, <ada> 🍓"), (ada, "And you.")):
        player.post(f"/matches/{match['id']}/messages", {"text": text}, headers={"Idempotency-Key": "hello"})
    leaver = sign_up(served.url, "dora")
    leaver.do(all_decided(seated(ada, leaver), ada, leaver), "resign")
    leaver.call("DELETE", "/me", {"current_password": PASSWORD})
    hold_tournaments(ada, ben, sign_up(served.url, "cleo"))
    moderate(served, ada, ben, sign_up(served.url, "eve"))
    ada.post("/queue", {"game": "ninjato", "pace": "daily"})
    ada.do(match, "resign")
    # Of Strawberry Ninja, whose engine has no trained weights.
    reviewed = recorded(ada)
    ada.do(reviewed, "review")
    wait_until(lambda: ada.read(reviewed, "/review")["status"] == "done", 300)
