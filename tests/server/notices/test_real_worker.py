"""The settings, the sweeper and the worker as an operator runs them."""

import json

from tests.support.live import Remote
from tests.support.notices import SITE, Google, MailServer, PushService
from tests.support.stack import wait_until


def test_each_channel_is_reached_while_another_persons_push_service_hangs(start_stack, tmp_path):
    with (
        MailServer().running() as mail,
        Google().running() as google,
        PushService().running() as push,
        PushService().running() as stuck,
    ):
        (tmp_path / "key.json").write_text(json.dumps(google.credentials))
        settings = {
            "TATAMI_PUBLIC_URL": SITE,
            "TATAMI_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
            "TATAMI_EMAIL_FROM": "Dojo <dojo@tatami.test>",
            "TATAMI_FCM_CREDENTIALS": str(tmp_path / "key.json"),
            "TATAMI_FCM_URL": google.origin,
            "TATAMI_NOTICE_DELAY_SECONDS": "0",
            "TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1",
        }
        stack = start_stack(settings, parts=("web", "webhooks", "sweeper"))
        ada, snail = Remote(stack.url), Remote(stack.url)
        stuck.hang()
        for _ in range(10):
            stuck.add_device(snail)
        slow = snail.create()
        wait_until(lambda: stuck.received, what="a push to hang")
        assert snail.act(slow)["version"] > slow["version"]

        details = {"password": "correct horse", "email": "ada@example.com", "email_notices": True}
        ada.call("PATCH", "/me", {"username": "ada", **details})
        wait_until(lambda: mail.envelopes, what="the code")
        ada.post("/me/email/verify", {"code": mail.code()})
        push.add_device(ada)
        ada.post("/devices", {"kind": "fcm", "token": "phone:1"})
        link = f"{SITE}/#/matches/{ada.create()['id']}"
        wait_until(lambda: push.received and google.messages and len(mail.envelopes) == 2, what="the notices")
        assert push.pushes()[0]["url"] == google.messages[0]["data"]["url"] == link
        assert link in mail.mails[1].get_content()
        assert mail.envelopes[1].mail_from == "dojo@tatami.test"

        ada.post("/recovery-mails", {"email": "ada@example.com"})
        wait_until(lambda: len(mail.envelopes) == 3, what="the recovery mail")
        ada.post("/recoveries", {"username": "ada", "code": mail.code(), "password": "a new password"})
        logs = "".join(stack.log(part) for part in ("web", "webhooks", "sweeper"))
        assert "ada@example.com" not in logs
        assert mail.code() not in logs
