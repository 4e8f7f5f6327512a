"""How any command says no. The codes are part of the API."""

from typing import Literal, TypeAlias

from games.engine.errors import Invalid
from games.engine.reasons import Params, Reason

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
    "round_not_ready",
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
    """`detail` names the cause for a person, and `reason` and `params` for a program.

    None of them depends on anything that the caller may not see. A code with one cause is its own reason.
    """

    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        reason: Reason | None = None,
        params: Params | None = None,
        version: int | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.code: Code = code
        self.detail = detail
        self.reason = reason
        self.params = params or {}
        self.version = version
        self.retry_after = retry_after

    @staticmethod
    def because(code: Code, fault: Invalid) -> "Refusal":
        """For a fault that lies in no part of the request."""
        return Refusal(code, fault.detail, reason=fault.reason, params=fault.params)
