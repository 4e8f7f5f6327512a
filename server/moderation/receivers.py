from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.moderation.models import Action, Report


@receiver(signals.post_erase)
def blank_copies(accounts: list[str], **_: Any) -> None:
    """That something was reported or done stays on record, without a word by or about the erased."""
    Report.objects.filter(account__in=accounts).update(name=None, message=None, text="")
    Report.objects.filter(reporter__in=accounts).update(reporter=None, text="")
    Action.objects.filter(account__in=accounts).update(reason="", detail="")


@receiver(signals.personal_data)
def reports_and_actions(account: Account, **_: Any) -> dict[str, Any]:
    """Reports about the account are left out, since their match or message would show who made them."""
    made = Report.objects.filter(reporter=account).order_by("created_at")
    columns = ("id", "account_id", "reason", "text", "match_id", "message_id", "created_at", "closed_at")
    actions = Action.objects.order_by("created_at")
    undergone = actions.filter(account=account).exclude(type="close_report")
    return {
        "reports": list(made.values(*columns)),
        "moderation": list(undergone.values("type", "reason", "detail", "created_at")),
        "actions_as_moderator": list(
            actions.filter(moderator=account).values("type", "target", "created_at")
        ),
    }


@receiver(signals.ban_reason)
def reason_of_ban(account: str, **_: Any) -> str:
    """A bot is banned with its owner."""
    bans = Action.objects.filter(Q(account=account) | Q(account__bots=account), type="ban")
    return bans.order_by("created_at").values_list("reason", flat=True).last() or ""
