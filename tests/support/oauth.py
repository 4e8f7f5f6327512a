"""An app's side of OAuth, in the test's own process."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support import gateway

# The pair in RFC 7636, appendix B.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
REQUEST = {
    "response_type": "code",
    "client_id": "Pocket Ninja",
    "redirect_uri": "https://app.example/done",
    "scope": "play",
    "state": "a b&c",
    "code_challenge": "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
    "code_challenge_method": "S256",
}


def post(endpoint, **form):
    body = urlencode({"client_id": REQUEST["client_id"]} | form, doseq=True).encode()
    return gateway.request("POST", f"/oauth/{endpoint}", body)


def approved(player, **changes):
    """The parameters with which the player's browser is sent back."""
    return dict(parse_qsl(urlsplit(player.post("/oauth/approvals", REQUEST | changes)["redirect_to"]).query))


def exchange(code, **changes):
    form = {"code": code, "redirect_uri": REQUEST["redirect_uri"], "code_verifier": VERIFIER}
    return post("token", **{"grant_type": "authorization_code"} | form | changes).json()


def new_device(**form):
    return post("device", **{"scope": "play"} | form).json()


def poll(device, **changes):
    grant_type = "urn:ietf:params:oauth:grant-type:device_code"
    return post("token", grant_type=grant_type, device_code=device["device_code"], **changes).json()
