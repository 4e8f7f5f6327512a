"""Whatever a form is refused for, a player is told in their own words."""

import ast
import json
import re

import pytest
from playwright.sync_api import expect

from api.http.problems import STATUS
from server.accounts import quotas
from tests.support.environment import ROOT
from tests.web.people import PASSWORD, new_name

JARGON = re.compile(r"`|\b(GET|POST|PATCH|DELETE)\b|(^|\s)/\w|Bearer|[<>]=|TATAMI|[a-z]_[a-z]")
EXPLAIN = """async ([status, body, seconds]) => {
  const { explain } = await import("/static/refusals.js");
  const { Problem } = await import("/static/client/http.js");
  return explain(new Problem(status, body, seconds)).text;
}"""


# The client itself sets what these are about, so no player can bring them about.
FOR_PROGRAMS = re.compile(
    "query parameter|query string|must be a (whole )?number|must be true or false|must be a time such as"
    "|TATAMI_ALLOWED_HOSTS|`include` takes|`seat` is|A device of kind|has no FCM|unless the body is"
    "|Nobody has asked for a review|^`7` must be 7|tatami keys"
)


def fill(scope, values):
    for label, value in values.items():
        field = scope.get_by_label(label, exact=True)
        if value is True:
            scope.get_by_label(label).check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)


def check(place, words, step=None):
    expect(place).to_contain_text(words)
    assert not JARGON.search(place.inner_text())
    expect(place.get_by_role("link")).to_have_text([step] if step else [])


def walk(window, cases):
    """A case is a page, what opens the form if anything, what is entered, the button, and the answer."""
    window.expect_errors("status of 4")
    for route, opener, values, submit, *answer in cases:
        window.go_nowhere()
        scope = page = window.go(route)
        if opener == "Seed and edition":
            page.get_by_text(opener).click()
        elif opener:
            window.button(opener).click()
            scope = page.get_by_role("dialog")
        fill(scope, values)
        scope.get_by_role("button", name=submit, exact=True).click()
        check(scope.get_by_role("alert"), *answer)


def test_a_visitors_forms(window, new_person):
    taken = new_person(named=True).name
    recovery = {"Name": taken, "Code": "wrong", "New password": PASSWORD}
    cases = [
        ("/login", None, {"Name": taken, "Password": "wrong"}, "Log in", "do not go together"),
        ("/signup", None, {"Name": taken, "Password": PASSWORD}, "Sign up", f"The name {taken}, or one"),
        ("/signup", None, {"Name": "a b", "Password": PASSWORD}, "Sign up", "A name is 2 to 32"),
        ("/signup", None, {"Name": "admin", "Password": PASSWORD}, "Sign up", "is reserved"),
        ("/signup", None, {"Name": new_name(), "Password": "p" * 300}, "Sign up", "8 to 256 characters"),
        ("/recover", None, recovery, "Set the password", "do not go together"),
        ("/recover", None, recovery | {"Code": "c" * 300}, "Set the password", "code"),
    ]
    walk(window, cases)


def test_a_guests_forms(window, guest):
    field = {"Choose the field cards": True, "Catnip": "1"}
    private = {"Who may watch": "private"}
    cases = [
        ("/queue", None, {"Rated": True}, "Find a match", "Guests cannot play rated", "Sign up"),
        ("/new?game=strawberry-ninja", None, field, "Start the match", "Choose exactly 10 field cards"),
        ("/new?with=open", None, private, "Create the match", "cannot have a seat for anyone"),
        ("/new?with=@a+b", None, {}, "Create the match", "Seat 2: Nobody of that name"),
        ("/account", None, {"Token name": "n" * 101}, "Make a token", "at most 100 characters"),
        ("/account", None, {"Token name": " "}, "Make a token", "visible text"),
        ("/account", "Add a webhook", {"URL": "ftp://localhost/"}, "Add it", "not an http"),
    ]
    window.become(guest)
    walk(window, cases)


def test_a_players_forms(window, new_person, guest):
    ada, blocked = new_person(named=True), new_person(named=True)
    ada.write("/blocks", username=blocked.name)
    wrong, rated = {"Current password": "wrong"}, {"Rated": True}
    passwords = wrong | {"New password": PASSWORD}
    past = {"Name": "Cup", "Start": "2020-01-01T12:00"}
    cases = [
        ("/account", "Change password", passwords, "Save", "That is not your password."),
        ("/account", "Delete account", wrong, "Delete it", "That is not your password."),
        ("/account", "Make a recovery code", wrong, "Make the code", "That is not your password."),
        ("/account", "Change name", {"Name": blocked.name}, "Save", "is taken"),
        ("/account", None, {"Bot name": "-"}, "Make a bot", "A name is 2 to 32"),
        (f"/new?with=@{guest.name}", None, rated, "Create the match", "One of those players is a guest"),
        (f"/new?with=@{blocked.name}", None, {}, "Create the match", "You have blocked", "Your account"),
        ("/new?with=me", None, rated, "Start the match", "one account twice"),
        ("/new", "Seed and edition", rated | {"Seed": "s"}, "Start the match", "cannot have a chosen seed"),
        ("/tournaments/new", None, past, "Create the tournament", "must be in the future"),
        ("/tournaments/new", None, {"Name": " "}, "Create the tournament", "needs some visible text"),
        (f"/verify?username={ada.name}&code=wrong", None, {}, "Confirm", "wrong, used or too old"),
    ]
    window.become(ada)
    walk(window, cases)


def test_the_next_step_comes_back_to_the_form_as_it_was(window, guest):
    window.become(guest)
    window.expect_errors("status of 400")
    page = window.go("/new")
    fill(page, {"Seat 2": "ai:hard", "Rated": True})
    window.button("Start the match").click()
    page.get_by_role("alert").get_by_role("link", name="Sign up").click()
    fill(page, {"Name": new_name(), "Password": PASSWORD})
    window.button("Sign up").click()
    window.button("Start the match").click()
    match = guest.fetch(window.match)
    assert (match["rated"], match["seats"][1]["level"]) == (True, "hard")


def test_files(window, guest, tmp_path):
    match = guest.create("strawberry-ninja", ["me"])
    guest.act(match, match["legal_actions"][0])
    guest.write(f"/matches/{match['id']}/resign")
    changed = guest.read(f"/matches/{match['id']}/export")
    changed["events"][2]["seat"] = 3
    window.become(guest)
    window.expect_errors("status of 4")

    def offer(page, text):
        file = tmp_path / "file.json"
        file.write_text(text)
        page.locator("input[type=file]").set_input_files(file)

    page = window.go("/matches")
    for text, words in {
        json.dumps(changed): "changed or damaged, so it cannot be opened. It first goes wrong at event 3.",
        "milk, eggs": "not a match export",
        "[]": "not a match export",
    }.items():
        offer(page, text)
        check(page.locator(".toast"), words)
        window.button("Dismiss").click()

    window.go("/new?game=strawberry-ninja").get_by_label("Difficult").wait_for()
    for text, words in {
        '[field]\nowl = { effect = "nap", copies = "2" }': "line 2, field.owl.copies. It must be a whole",
        '[field]\nowl = { effect = "nap", copies = 101 }': "It must be at most 100.",
        '[field]\nowl = { effect = "nap", cop = 1 }': "Unknown key “cop”",
        "[field]\nowl = { copies = 10 }": "“effect” is required",
        'game = "ninjato"': "not an edition of “strawberry-ninja”",
        "[field": "Not valid TOML",
        "#" * 5_000_000: "too large",
    }.items():
        offer(page, text)
        check(page.get_by_role("alert"), words)


def test_a_toast_has_the_next_step_too(open_window, guest):
    window = open_window(guest)
    window.expect_errors("status of 401")
    page = window.go("/")
    page.get_by_role("heading", name="Take a seat").wait_for()

    def end_the_login_first(route):
        guest.post("/logout")
        route.continue_()

    page.route("**/api/v1/matches", end_the_login_first)
    window.button("Play solo").click()
    check(page.locator(".toast"), "You are not logged in", "Log in")


@pytest.fixture
def explained(window):
    return lambda code, detail, wait=0, **cause: window.page.evaluate(
        EXPLAIN, [STATUS[code], {"code": code, "detail": detail, "path": "/matches", **cause}, wait]
    )


def written_refusals():
    """The code, text and cause of each that the server's source spells out, with a 7 for each value."""
    files = [*(ROOT / "api").rglob("*.py"), *(ROOT / "server").rglob("*.py")]
    files += [ROOT / f"games/record/{name}.py" for name in ("moves", "ruleset", "seating", "views")]
    for call in (node for file in files for node in ast.walk(ast.parse(file.read_text()))):
        match call:
            case ast.Call(ast.Name("Refusal"), [ast.Constant(code), text, *_]):
                pass
            case ast.Call(ast.Name("Invalid"), [text, *_]):
                code = "invalid_request"
            case _:
                continue
        if isinstance(text, ast.Constant | ast.JoinedStr):
            parts = getattr(text, "values", [text])
            words = "".join(part.value if isinstance(part, ast.Constant) else "7" for part in parts)
            given = {keyword.arg: keyword.value for keyword in call.keywords}
            params = {key.value: "7" for key in getattr(given.get("params"), "keys", [])}
            yield code, words, {"reason": getattr(given.get("reason"), "value", code), "params": params}


def test_every_refusal_in_the_servers_source_keeps_its_cause_and_loses_its_jargon(explained):
    vague = {explained(code, "PATCH /me with `anything`.") for code in ("forbidden", "invalid_request")}
    # Quotas go by their names, which the next test has.
    refusals = [
        (code, text, cause)
        for code, text, cause in written_refusals()
        if not FOR_PROGRAMS.search(text) and not text.startswith("The quota")
    ]
    assert len(refusals) > 100
    said = {text: explained(code, text, **cause) for code, text, cause in refusals}
    assert {text: words for text, words in said.items() if words in vague or JARGON.search(words)} == {}


def test_limits_that_take_long_to_reach_and_causes_yet_to_be_written(explained):
    unknown = explained("forbidden", "PATCH /me with `anything`.")
    # An edition's author is told whatever the server says of the file.
    for code in STATUS.keys() - {"invalid_edition"}:
        assert not JARGON.search(explained(code, "PATCH /me with `anything`.")), code
    for name in quotas.QUOTAS:
        refusal = quotas.exceeded(name)
        assert explained(refusal.code, refusal.detail, params=refusal.params) != unknown, name
    assert "in 10 minutes" in explained("rate_limited", "The limit `sign_ups` allows 30 in 600 s.", 590)
