from tests.api.access import HIDDEN, SERVED, Access


def prepare(ada, own):
    own.token = ada.post("/tokens", {"name": "spare", "scopes": ["read"]})


def table(own):
    return {
        "listTokens": Access("manage", SERVED, "/tokens"),
        "createToken": Access("manage", SERVED, "/tokens", {"name": "new", "scopes": ["manage"]}),
        "revokeToken": Access("manage", HIDDEN, f"/tokens/{own.token['id']}"),
        "createStreamTicket": Access("read", SERVED, "/stream-tickets"),
    }
