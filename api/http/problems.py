"""Every error as an RFC 9457 problem."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Annotated, Any, get_args

import msgspec
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpResponse
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.exceptions import MethodNotAllowed

from api.http import proxies
from games.engine.errors import Invalid
from games.engine.reasons import Params, Reason
from games.engine.strict import TooDeep
from games.refusal import Code, Refusal
from server.database import DATABASE_DOWN
from server.hurry import TakesLong

logger = logging.getLogger(__name__)

CONTENT_TYPE = "application/problem+json"
STATUS: Mapping[Code, int] = {
    "invalid_request": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "insufficient_scope": 403,
    "account_suspended": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "stale_version": 409,
    "not_your_turn": 409,
    "match_not_open": 409,
    "match_not_running": 409,
    "match_not_finished": 409,
    "seat_taken": 409,
    "name_taken": 409,
    "cannot_undo": 409,
    "tournament_not_open": 409,
    "tournament_ended": 409,
    "too_few_entrants": 409,
    "round_not_ready": 409,
    "quota_exceeded": 409,
    "cursor_lost": 409,
    "too_large": 413,
    "illegal_action": 422,
    "invalid_record": 422,
    "invalid_edition": 422,
    "idempotency_key_reused": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "unavailable": 503,
}


# Not an enum, since generated clients would then throw at a reason that is added later.
ReasonText = Annotated[
    str,
    Meta(
        description="The exact cause: one of those listed, or the problem's `code`. More may be added.",
        extra_json_schema={"x-extensible-enum": sorted(get_args(Reason))},
    ),
]
ParamValues = Annotated[dict[str, Any], Meta(description="The values that `detail` names.")]


class Fault(Struct):
    """One thing wrong with a request: `pointer` leads to it in the body, or names a parameter."""

    pointer: str
    detail: str
    reason: ReasonText
    params: ParamValues
    line: int | UnsetType = UNSET


class Problem(Struct):
    """An error. Programs act on `code` or `reason`, and must tolerate values that they do not know."""

    type: str
    title: str
    status: int
    code: Code
    detail: str
    reason: ReasonText
    params: ParamValues
    errors: list[Fault] | UnsetType = UNSET
    version: int | UnsetType = UNSET
    request_id: str | UnsetType = UNSET


def problem(
    code: Code,
    detail: str,
    *,
    reason: Reason | None = None,
    params: Params | None = None,
    retry_after: int | None = None,
    **members: Any,
) -> HttpResponse:
    status = HTTPStatus(STATUS[code])
    body = Problem(
        "about:blank",
        status.phrase,
        status.value,
        code,
        detail,
        reason or code,
        dict(params or {}),
        **members,
    )
    response = HttpResponse(msgspec.json.encode(body), CONTENT_TYPE, status.value)
    if retry_after is not None:
        response["Retry-After"] = retry_after
    if code == "unauthenticated":
        response["WWW-Authenticate"] = "Bearer"
    return response


def invalid(fault: Invalid, code: Code = "invalid_request") -> HttpResponse:
    if isinstance(fault, TooDeep):
        return problem("too_large", fault.detail, reason=fault.reason, params=fault.params)
    error = Fault(fault.pointer, fault.detail, fault.reason or code, dict(fault.params), fault.line or UNSET)
    return problem(code, str(fault), reason=fault.reason, params=fault.params, errors=[error])


def explain(error: BaseException, environ: Mapping[str, Any]) -> HttpResponse:
    request_id = environ["REQUEST_ID"]
    match error:
        case Refusal():
            error = proxies.advised(error, environ)
            version = UNSET if error.version is None else error.version
            return problem(
                error.code,
                error.detail,
                reason=error.reason,
                params=error.params,
                retry_after=error.retry_after,
                version=version,
            )
        case Invalid():
            return invalid(error)
        case MethodNotAllowed():
            return problem("method_not_allowed", "This route does not take that method; see `Allow`.")
        case BadRequest() | SuspiciousOperation():
            return invalid(
                Invalid("The Host header or the query string is not acceptable.", reason="malformed_request")
            )
        case _ if isinstance(error, DATABASE_DOWN):
            logger.warning("The database did not answer: %s", error, extra={"request_id": request_id})
            return problem(
                "unavailable",
                "The database cannot be reached. Send the request again.",
                reason="database_down",
                retry_after=1,
            )
    logger.error("A request failed", exc_info=error, extra={"request_id": request_id})
    detail = "The server failed. Its operator can look the cause up by `request_id`."
    return problem("internal_error", detail, request_id=request_id)


def handle_exception(error: Exception, context: Mapping[str, Any]) -> HttpResponse:
    if isinstance(error, TakesLong):
        raise error
    return explain(error, context["request"].META)
