from server.accounts.moderation import set_moderator
from tests.api.access import FORBIDDEN, SERVED, Access
from tests.support.fixtures import sign_up


def prepare(ada, own):
    set_moderator(ada.id, True)
    suspect, reporter = sign_up("suspect"), sign_up("reporter")
    # Every moderator may know of it, so it is not among the things that `own` holds by id.
    made = reporter.post("/reports", {"username": suspect.id, "reason": "cheating"})
    own.report = {"id": "none of Ada's", "path": f"/moderation/reports/{made['id']}"}


def table(own):
    return {
        "createReport": Access("play", SERVED, "/reports", {"username": "suspect", "reason": "spam"}),
        "listReports": Access("manage", FORBIDDEN, "/moderation/reports"),
        "getReportAccuracy": Access("manage", FORBIDDEN, own.report["path"] + "/accuracy"),
        "searchAccounts": Access("manage", FORBIDDEN, "/moderation/accounts"),
        "listModerationActions": Access("manage", FORBIDDEN, "/moderation/actions"),
        "takeModerationAction": Access(
            "manage", FORBIDDEN, "/moderation/actions", {"type": "ban", "target": "suspect"}
        ),
    }
