"""How any command says no. The codes are part of the API."""

from typing import Literal, TypeAlias

Code: TypeAlias = Literal[
    "invalid_request",
    "unauthenticated",
    "forbidden",
    "insufficient_scope",
    "account_suspended",
    "not_found",
    "method_not_allowed",
    "stale_version",
    "not_your_turn",
    "match_not_open",
    "match_not_running",
    "match_not_finished",
    "seat_taken",
    "name_taken",
    "cannot_undo",
    "tournament_not_open",
    "tournament_ended",
    "too_few_entrants",
    "quota_exceeded",
    "cursor_lost",
    "too_large",
    "illegal_action",
    "invalid_record",
    "invalid_edition",
    "idempotency_key_reused",
    "internal_error",
    "rate_limited",
    "unavailable",
]


class Refusal(Exception):
    """`detail` names the cause, and depends on nothing that the caller may not see."""

    def __init__(
        self, code: Code, detail: str, *, version: int | None = None, retry_after: int | None = None
    ) -> None:
        super().__init__(detail)
        self.code: Code = code
        self.detail = detail
        self.version = version
        self.retry_after = retry_after
