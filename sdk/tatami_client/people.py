"""Accounts, their notices, and how they deal with one another."""

from collections.abc import Iterator
from typing import Any, cast

from tatami_client.addresses import path_of
from tatami_client.base import BaseClient, given
from tatami_client.shapes import Json


class PeopleRoutes(BaseClient):
    def sign_up(self, username: str, password: str, code: str | None = None) -> Json:
        """A new player, as `{"account", "token"}`. A server may ask for a sign-up `code`."""
        return self._post("/accounts", username=username, password=password, code=code)

    def log_in(self, username: str, password: str) -> Json:
        """A new token, as `{"account", "token"}`."""
        return self._post("/login", username=username, password=password)

    def create_bot(self, username: str) -> Json:
        """A new bot that the caller owns, as `{"account", "token"}`."""
        return self._post("/bots", username=username)

    def me(self) -> Json:
        return self._read("/me")

    def update_me(self, **changes: Any) -> Json:
        """Change the name, password, e-mail address or notices."""
        return cast(Json, self.request("PATCH", "/me", changes))

    def my_data(self) -> Json:
        """Everything that the server stores about the caller."""
        return self._read("/me/data")

    def verify_email(self, code: str) -> Json:
        return self._post("/me/email/verify", code=code)

    def new_recovery_code(self, current_password: str) -> str:
        """It replaces the last one, and is not shown again."""
        return str(self._post("/me/recovery-code", current_password=current_password)["code"])

    def send_recovery_mail(self, email: str) -> None:
        self._post("/recovery-mails", email=email)

    def recover(self, username: str, code: str, password: str) -> Json:
        """Set a new password with a recovery code. Answers as `log_in` does."""
        return self._post("/recoveries", username=username, code=code, password=password)

    def add_device(self, **device: Any) -> Json:
        """`kind="fcm", token=...` or `kind="web_push", subscription=...`."""
        return self._post("/devices", **device)

    def devices(self) -> Iterator[Json]:
        return self.items("/devices")

    def remove_device(self, device_id: str) -> None:
        self.request("DELETE", path_of("devices", device_id))

    def say(self, match_id: str, text: str) -> Json:
        """Send one message to a match's table."""
        return cast(Json, self._create(path_of("matches", match_id, "messages"), {"text": text}))

    def messages(self, match_id: str) -> Iterator[Json]:
        return self.items(path_of("matches", match_id, "messages"))

    def block(self, username: str) -> Json:
        return cast(Json, self._send("/blocks", {"username": username}))

    def unblock(self, username: str) -> None:
        self.request("DELETE", path_of("blocks", username))

    def blocks(self) -> Iterator[Json]:
        return self.items("/blocks")

    def report(self, username: str, reason: str, **details: str) -> Json:
        """Tell the moderators of an account. `details` are `text`, `match_id` and `message_id`."""
        return cast(Json, self._create("/reports", {"username": username, "reason": reason, **details}))

    def reports(self, **filters: str) -> Iterator[Json]:
        """For a moderator."""
        return self.items("/moderation/reports", **filters)

    def moderate(self, action: str, target: str, reason: str) -> Json:
        """For a moderator. `action` is a type such as `ban` or `close_report`."""
        body = {"type": action, "target": target, "reason": reason}
        return cast(Json, self._create("/moderation/actions", body))

    def _post(self, path: str, **fields: Any) -> Json:
        return cast(Json, self.request("POST", path, given(**fields)))
