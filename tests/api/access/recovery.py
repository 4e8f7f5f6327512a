from server.accounts.models import Account
from server.notices import codes
from tests.api.access import FORBIDDEN, SERVED, Access
from tests.support.accounts import PASSWORD


def prepare(ada, own):
    own.recovery = {"id": codes.issue(Account.objects.get(username="ben"), "kept")}


def table(own):
    recovery = {"username": "ben", "code": own.recovery["id"], "password": PASSWORD}
    return {
        "createRecoveryCode": Access(
            "manage", FORBIDDEN, "/me/recovery-code", {"current_password": PASSWORD}
        ),
        "createRecoveryMail": Access(None, SERVED, "/recovery-mails", {"email": "ada@example.com"}),
        "recoverAccount": Access(None, SERVED, "/recoveries", recovery),
    }
