from tests.api.access import FORBIDDEN, SERVED, Access
from tests.support.accounts import PASSWORD


def table(own):
    return {
        "createAccount": Access(None, SERVED, "/accounts"),
        "logIn": Access(None, SERVED, "/login", {"username": "ben", "password": PASSWORD + " 2"}),
        "logOut": Access("any", SERVED, "/logout"),
        "getMe": Access("any", SERVED, "/me"),
        "getMyData": Access("manage", SERVED, "/me/data"),
        "updateMe": Access("manage", SERVED, "/me", {"username": "renamed"}),
        "deleteMe": Access("manage", FORBIDDEN, "/me", {"current_password": PASSWORD}),
    }
