"""Firebase Cloud Messaging, through its HTTP v1 API, for native Android and iOS apps."""

import logging
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import httpx
import msgspec
from django.conf import settings

from events import clock, detached
from server.notices.channels.web_push import KEPT_SECONDS
from server.notices.webhooks import sending
from server.notices.webhooks.models import Delivery
from server.notices.webhooks.sending import Outcome
from server.notices.wording import Notice

logger = logging.getLogger(__name__)

SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
_SHOWN_BYTES = 1000
"""A push holds 4 KB, and the whole sentence is in its `data` already."""
_refreshing = threading.Lock()


class _Answer(NamedTuple):
    """A response as google-auth reads one."""

    status: int
    headers: Mapping[str, str]
    data: bytes


def is_set_up() -> bool:
    return bool(settings.TATAMI_FCM_CREDENTIALS)


def send(delivery: Delivery, notice: Notice) -> Outcome:
    if not is_set_up():
        return Outcome(None, "The server is no longer set up for FCM.")
    # Here, so that only a worker which sends to FCM holds Google's library.
    from google.auth.exceptions import GoogleAuthError

    key = settings.TATAMI_FCM_CREDENTIALS
    credentials = _credentials(msgspec.json.encode(key))
    try:
        with detached.waiting():
            with _refreshing:
                if not credentials.valid:
                    credentials.refresh(_request)
                token = credentials.token
            answer = _request(
                f"{settings.TATAMI_FCM_URL}/v1/projects/{key['project_id']}/messages:send",
                "POST",
                msgspec.json.encode({"message": _message(delivery.destination.address, notice)}),
                {"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
            )
    except (GoogleAuthError, httpx.HTTPError) as error:
        logger.warning("FCM could not be reached, or refused the credentials", extra={"cause": error})
        return Outcome(None, "FCM could not be reached, or refused the server's credentials.")
    if answer.status == 200:
        return Outcome(200, None)
    if answer.status == 401:
        credentials.token = None
    if not (gone := _blames_the_token(answer.data)):
        logger.warning("FCM refused a push", extra={"status": answer.status})
    rest = sending.rest_asked(answer.status, answer.headers)
    return Outcome(answer.status, f"FCM answered {answer.status}.", gone=gone, rest=rest)


def _message(token: str, notice: Notice) -> dict[str, Any]:
    topic, shown = notice.topic(token), notice.body
    if len(shown.encode()) > _SHOWN_BYTES:
        shown = shown.encode()[:_SHOWN_BYTES].decode(errors="ignore") + "…"
    return {
        "token": token,
        "notification": {"title": notice.title, "body": shown},
        # Every value must be a string.
        "data": {name: value for name, value in msgspec.structs.asdict(notice).items() if value is not None},
        "android": {
            "priority": "high",
            "ttl": f"{KEPT_SECONDS}s",
            "notification": {"tag": topic},
        },
        "apns": {
            "headers": {
                "apns-expiration": str(int(clock.timestamp()) + KEPT_SECONDS),
                "apns-collapse-id": topic,
            },
            "payload": {"aps": {"sound": "default", "thread-id": notice.match_id or notice.type}},
        },
    }


def _blames_the_token(answer: bytes) -> bool:
    """A bare 404 or 403 may be the operator's mistake, for which no device is dropped."""
    try:
        details = msgspec.json.decode(answer)["error"]["details"]
        codes = {each.get("errorCode") for each in details}
        fields = {fault.get("field") for each in details for fault in each.get("fieldViolations", ())}
    except (msgspec.DecodeError, LookupError, TypeError, AttributeError):
        return False
    return "UNREGISTERED" in codes or ("INVALID_ARGUMENT" in codes and fields <= {"message.token"})


@cache
def _credentials(key: bytes) -> Any:
    """One for the process, which keeps its access token until that expires."""
    from google.oauth2 import service_account

    kind: Any = service_account.Credentials
    return kind.from_service_account_info(msgspec.json.decode(key), scopes=[SCOPE])


def _request(
    url: str,
    method: str = "GET",
    body: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    **_: Any,
) -> _Answer:
    """google-auth's transport too. These addresses are the operator's, so they are not checked."""
    response = _client().request(method, url, content=body, headers=headers)
    return _Answer(response.status_code, response.headers, response.content)


@cache
def _client() -> httpx.Client:
    """With a transport of its own it uses no proxy, like every other delivery."""
    return httpx.Client(transport=httpx.HTTPTransport(), timeout=sending.ANSWER_SECONDS)
