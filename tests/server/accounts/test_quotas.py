import pytest
from django.db import transaction

from games.refusal import Refusal
from server.accounts import quotas
from server.accounts.models import Account
from tests.support.accounts import at_once


def test_a_quota_may_be_filled_but_not_passed(db):
    quotas.check("invitations", "ada", lambda: 197, adding=3)
    with pytest.raises(Refusal, match="`invitations` allows at most 200") as refusal:
        quotas.check("invitations", "ada", lambda: 198, adding=3)
    assert refusal.value.code == "quota_exceeded"


def test_lifted_quotas_count_nothing(settings):
    settings.TATAMI_RATE_LIMITS = False
    quotas.check("bots", "ada", pytest.fail)
    assert quotas.limit("bots") is None


def test_a_quota_holds_for_additions_at_once(committed_db):
    def add():
        try:
            with transaction.atomic():
                quotas.check("bots", "ada", lambda: 17 + Account.objects.count())
                Account.objects.create(kind="bot")
        except Refusal:
            return False
        return True

    assert sum(at_once([add] * 12)) == 3
