"""Who may make an account: anybody, whoever has the club's code, or nobody but the operator."""

import hmac

from django.conf import settings

from games.refusal import Refusal


def check(code: str | None) -> None:
    if settings.TATAMI_SIGN_UP == "closed":
        raise Refusal(
            "forbidden",
            "Sign-up is closed here. The operator can make you an account.",
            reason="sign_up_closed",
        )
    if settings.TATAMI_SIGN_UP == "code":
        if not code:
            raise Refusal(
                "forbidden",
                "This server lets in only those who have its sign-up code.",
                reason="sign_up_code_required",
            )
        if not hmac.compare_digest(code.strip().encode(), settings.TATAMI_SIGN_UP_CODE.encode()):
            raise Refusal("forbidden", "That is not this server's sign-up code.", reason="wrong_sign_up_code")
