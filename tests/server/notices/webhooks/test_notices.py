"""What matches tell webhooks, and the whole way through a real sweeper and worker."""

import ast
import json
import os
import socket
import subprocess
import sys

import httpx
import standardwebhooks

from config.local.ports import LOOPBACK, free_port
from server.notices import outbox
from tests.support.background import deliver_next, follow
from tests.support.manual import blocks
from tests.support.receiver import Receiver, dns, receiver  # noqa: F401
from tests.support.stack import wait_until

# ruff: noqa: F811


def test_an_account_hears_of_its_invitation_each_turn_that_passes_to_it_and_the_end(ada, ben):
    webhook = ben.post("/webhooks", {"url": "https://hooks.test/"})
    match = ada.create(seats=["me", "@ben"], seed="notices")
    expected, before = [("invited", match["version"])], None
    match = ben.do(match, "join")
    for _ in range(30):
        if match["to_act"] == 1 and before != 1:
            expected.append(("your_turn", match["version"]))
        before = match["to_act"]
        player = (ada, ben)[before]
        match = player.act(player.read(match))
    if match["to_act"] == 1 and before != 1:
        expected.append(("your_turn", match["version"]))
    expected.append(("finished", ada.do(match, "resign")["version"]))
    follow()
    rows = ben.all(f"/webhooks/{webhook['id']}/deliveries")
    assert [(row["event"], row["version"]) for row in reversed(rows)] == expected
    assert len(expected) > 3


def test_the_receiver_in_the_docs_accepts_a_delivery(ada, settings):
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = True
    port = free_port()
    secret = ada.post("/webhooks", {"url": f"http://{LOOPBACK}:{port}/"})["secret"]
    outbox.record("match", 7, [(ada.id, "finished")])
    [program] = blocks("docs/clients.md", "python", "Waking a program with a webhook")
    env = {**os.environ, "WEBHOOK_SECRET": secret, "PORT": str(port)}

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, port)) == 0

    with subprocess.Popen([sys.executable, "-c", program], env=env, stdout=subprocess.PIPE) as process:
        try:
            wait_until(listening)
            deliver_next()
        finally:
            process.kill()
        got = ast.literal_eval(process.stdout.read().decode())
    shown = json.loads(*blocks("docs/api.md", "json", "Webhooks"))
    assert (got["data"]["version"], list(got), list(got["data"])) == (7, list(shown), list(shown["data"]))


def test_a_real_worker_delivers_while_another_accounts_receivers_hang(start_stack, receiver):
    stack = start_stack({"TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1"}, parts=("web", "webhooks", "sweeper"))
    with httpx.Client(base_url=stack.api, trust_env=False) as http, Receiver().running() as stuck:

        def post(account, path, body):
            headers = {"Authorization": f"Bearer {account['token']}"} if account else {}
            return http.post(path, json=body, headers=headers).raise_for_status().json()

        def invite(host, guest):
            seats = ["me", "@" + guest["account"]["username"]]
            return post(host, "/matches", {"game": "ninjato", "seats": seats})

        ada, snail = post(None, "/accounts", {}), post(None, "/accounts", {})
        stuck.hang()
        for _ in range(20):
            post(snail, "/webhooks", {"url": stuck.url})
        secret = post(ada, "/webhooks", {"url": receiver.url})["secret"]
        invite(ada, snail)
        wait_until(lambda: stuck.received, what="a delivery to hang")

        match = invite(snail, ada)
        [request] = wait_until(lambda: receiver.received, what="the delivery")
        # No hanging delivery, though each is older, has yet been given up and tried again.
        assert len(stuck.received) <= 20
        payload = standardwebhooks.Webhook(secret).verify(request.body, request.headers)
        assert payload["type"] == "invited"
        assert payload["data"] == {"account_id": ada["account"]["id"], "match_id": match["id"], "version": 1}
