from server.accounts.models import Account
from server.notices import codes, preferences
from tests.api.access import HIDDEN, SERVED, Access
from tests.support.accounts import PASSWORD
from tests.support.notices import Subscriber, to_base64

BROWSER = {
    "kind": "web_push",
    "subscription": {
        "endpoint": "https://push.test/",
        "keys": {"p256dh": to_base64(Subscriber().point), "auth": "A" * 22},
    },
}


def prepare(ada, own):
    own.device = ada.post("/devices", BROWSER)
    ada.call("PATCH", "/me", {"email": "ada@example.com", "current_password": PASSWORD})
    own.unsubscribe = {"id": preferences.of(ada.id).unsubscribe_code}
    own.verification = {"id": codes.issue(Account.objects.get(id=ada.id), "verification", "ada@example.com")}


def table(own):
    return {
        "listDevices": Access("manage", SERVED, "/devices"),
        "createDevice": Access("manage", SERVED, "/devices", BROWSER),
        "deleteDevice": Access("manage", HIDDEN, f"/devices/{own.device['id']}"),
        "verifyEmail": Access(
            "manage", "invalid_request", "/me/email/verify", {"code": own.verification["id"]}
        ),
        "openUnsubscribe": Access(None, SERVED, "/unsubscribe/code"),
        "unsubscribe": Access(None, SERVED, f"/unsubscribe/{own.unsubscribe['id']}"),
    }
