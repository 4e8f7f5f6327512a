"""A login is named after the browser or program that made it."""

from tests.support.accounts import PASSWORD, cheap_passwords, client_for  # noqa: F401

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
AGENTS = {
    "Firefox on Windows": "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0",
    "Chrome on Android": f"Mozilla/5.0 (Linux; Android 10; K) {WEBKIT} Chrome/126.0.0.0 Mobile Safari/537.36",
    "Edge on Mac": f"Mozilla/5.0 (Macintosh) {WEBKIT} Chrome/126.0.0.0 Safari/537.36 Edg/126.0.0.0",
    "Safari on iPhone": f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) {WEBKIT} Mobile/15E148",
    "curl": "curl/8.5.0",
    "login": "",
}


def test_every_way_in_names_its_login(nobody):
    credentials = {"username": "cleo", "password": PASSWORD}

    def enter(path, name, **more):
        me = client_for(nobody.post(path, credentials | more, headers={"User-Agent": AGENTS[name]}))
        assert [token["name"] for token in me.all("/tokens") if token["current"]] == [name]
        return me

    me = enter("/accounts", "Firefox on Windows")
    for name in AGENTS:
        enter("/login", name)
    enter("/recoveries", "curl", code=me.post("/me/recovery-code", {"current_password": PASSWORD})["code"])
