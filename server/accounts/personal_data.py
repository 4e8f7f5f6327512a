"""Everything that is stored about one account. Each other app adds its part through a signal."""

from typing import Any

from server import signals
from server.accounts import bots
from server.accounts.models import Account, Authorization, Block


def of(account: Account) -> dict[str, Any]:
    """Blocks by others are left out: they are those people's own, and nobody is told of them."""
    columns = ("id", "username", "kind", "created_at", "moderator")
    tokens = ("id", "name", "app", "scopes", "login", "created_at", "expires_at", "last_used_at")
    blocks = Block.objects.filter(account=account).order_by("created_at")
    data: dict[str, Any] = {
        "account": {name: getattr(account, name) for name in columns},
        "former_names": list(account.former_names.order_by("until").values("name", "until", "withdrawn")),
        "tokens": list(account.tokens.order_by("created_at").values(*tokens)),
        "approvals": list(
            Authorization.objects.filter(login__account=account).values(
                "client_id", "redirect_uri", "scope", "account_id", "denied", "expires_at"
            )
        ),
        "bots": list(
            bots.of(account.id).order_by("created_at").values("id", "username", "created_at", "suspended")
        ),
        "blocks": list(blocks.values("blocked_id", "created_at")),
    }
    answers: list[tuple[Any, Any]] = signals.personal_data.send(None, account=account)
    for _, part in answers:
        assert not data.keys() & part.keys(), "two apps answer under one name"
        data.update(part)
    return data
