from games.server.accounts.moderation import set_moderator
from tests.api.access import FORBIDDEN, SERVED, Access
from tests.support.fixtures import sign_up


def prepare(ada, own):
    set_moderator(ada.id, True)
    sign_up("suspect")


def table(own):
    return {
        "createReport": Access("play", SERVED, "/reports", {"username": "suspect", "reason": "spam"}),
        "listReports": Access("manage", FORBIDDEN, "/moderation/reports"),
        "searchAccounts": Access("manage", FORBIDDEN, "/moderation/accounts"),
        "listModerationActions": Access("manage", FORBIDDEN, "/moderation/actions"),
        "takeModerationAction": Access(
            "manage", FORBIDDEN, "/moderation/actions", {"type": "ban", "target": "suspect"}
        ),
    }
