"""A walk through every screen of the client. Each part sets its scene, and yields a name at every stop."""

import secrets

import psycopg
from playwright.sync_api import expect

from tests.support.stack import wait_until
from tests.web.people import recordings, shortest


def long_name(person, name):
    """As long as the longest names that people choose, with nowhere to break."""
    person.name = person.session["account"]["username"] = f"{name}{secrets.token_hex(2)}"
    person.patch("/me", json={"username": person.name}).raise_for_status()
    return person


def visit(window, stops):
    for name, (route, landmark) in stops.items():
        window.go(route).locator(landmark).first.wait_for()
        yield name


def dialog(window, opener, name):
    opener.click()
    window.page.get_by_role("dialog").wait_for()
    yield name
    window.page.keyboard.press("Escape")
    expect(window.page.get_by_role("dialog")).to_have_count(0)


def rated_match(winner, loser):
    match = winner.create("ninjato", ["me", f"@{loser.name}"], rated=True, clock={"move_seconds": 600})
    match = loser.write(f"/matches/{match['id']}/join")
    for _ in range(8):
        mover = (winner, loser)[match["to_act"]]
        match = mover.act(match, mover.fetch(match)["legal_actions"][0])
    return loser.write(f"/matches/{match['id']}/resign")


def lobby(window, host, rival, server):
    rated_match(host, rival)
    ended = host.replay(shortest("strawberry-ninja"), visibility="public")
    host.write(f"/matches/{ended['id']}/review")
    # It stands in for a demo match, which would show in other tests' lists.
    window.page.route("**/matches?origin=import*", lambda route: route.fulfill(json={"results": [ended]}))
    host.write("/bots", username=f"{host.name}bot")
    rival.create("ninjato", ["me", f"@{host.name}"])
    rival.write(f"/matches/{rival.create('ninjato', ['me', f'@{host.name}'])['id']}/leave")
    yield from visit(
        window,
        {
            "home": ("/", ".demo .chart"),
            "matches": ("/matches", ".matches"),
            "queue": ("/queue", "text=Find a match"),
            "leaderboards": ("/leaderboards", ".ranking"),
            "profile": (f"/players/{host.name}", ".totals"),
            "rival": (f"/players/{rival.name}", "text=Challenge"),
            "log-in": ("/login", "text=New here?"),
            "sign-up": ("/signup", "main"),
            "forgot": ("/forgot", "text=I have a code"),
            "recover": ("/recover", "form"),
            "verify": ("/verify?username=ada&code=abc", "text=Log in to confirm it."),
            "unsubscribe": ("/unsubscribe?code=abc", "text=Stop these mails"),
            "privacy": ("/privacy", "h1"),
            "new-match": ("/new", "text=Start the match"),
        },
    )
    page = window.go("/account")
    page.get_by_label("Token name").fill("My program")
    window.button("Make a token").click()
    page.locator(".secret").wait_for()
    yield "account"

    window.go("/queue").get_by_label("4", exact=True).check()
    window.button("Find a match").click()
    page.locator(".searching").wait_for()
    yield "searching"

    window.go("/new?game=strawberry-ninja").get_by_label("Choose the field cards").check()
    page.locator("summary").first.click()
    page.locator(".banner").wait_for()
    yield "new-match-options"
    yield from dialog(window, window.button("How to write one"), "edition-help")
    window.button("Stop looking").click()
    expect(page.locator(".banner")).to_have_count(0)


def wait_for_pairing(entrant, cup):
    """A match that starts while its tournament's page is open would take the window with it."""

    def paired():
        running = entrant.read("/matches", mine=True, status="running")["results"]
        return any(match["tournament_id"] == cup["id"] for match in running)

    wait_until(paired, what="the first round")


def club(window, host, rival, server):
    with psycopg.connect(server.database_url) as database:
        database.execute("UPDATE account SET moderator = true WHERE username = %s", (host.name,))
    window.go("/").reload()
    match = host.create("ninjato", ["me", "open", "link"], clock={"move_seconds": 600})
    talk = host.create("ninjato", ["me", "open"], clock={"move_seconds": 600})
    for table in (match, talk):
        rival.write(f"/matches/{table['id']}/join")
        rival.write(f"/matches/{table['id']}/messages", text="Good evening! Shall we play a quick one?")
    host.write("/reports", username=rival.name, reason="cheating", match_id=rated_match(rival, host)["id"])
    yield from visit(window, {"waiting-room": (f"/matches/{match['id']}", ".message")})
    yield from dialog(window, window.page.locator(".message").get_by_role("button"), "report")

    window.show(host.fetch(talk))
    yield from dialog(window, window.button("Settings"), "settings")
    window.button("Chat, 1 unread").click()
    yield "chat"

    yield from visit(window, {"moderation": ("/moderation", ".accuracy")})
    for part in ("Accounts", "Log"):
        window.page.get_by_label(part, exact=True).check()
        yield f"moderation-{part.lower()}"

    yield from visit(window, {"new-tournament": ("/tournaments/new", "text=Create the tournament")})
    for format in ("knockout", "swiss", "round_robin"):
        settings = {"game": "ninjato", "format": format, "clock": {"move_seconds": 600}}
        cup = host.write("/tournaments", name="The Winter Cup", **settings)
        path = f"/tournaments/{cup['id']}"
        rival.write(f"{path}/join")
        if format == "knockout":
            yield from visit(window, {"entries": (path, f"text={rival.name}")})
            window.go("/privacy").get_by_role("heading", name="Privacy").wait_for()
        host.write(f"{path}/join")
        host.write(f"{path}/start")
        wait_for_pairing(host, cup)
        if format == "round_robin":
            [played] = rival.read("/matches", tournament=cup["id"])["results"]
            rival.write(f"/matches/{played['id']}/resign")
            yield from visit(window, {"cross-table": (path, ".cross-table [aria-label*=replay]")})
        else:
            yield from visit(window, {format: (path, ".result")})
    yield from visit(window, {"tournaments": ("/tournaments", "text=The Winter Cup")})


def is_moment(state):
    """The clans have just been scored for the second time, or a hunt has just ended."""
    return state["round"] == 6 if "round" in state else state["phase"] == "lay_out"


def phases(window, host, recording, wanted):
    """Plays a recorded game, and stops at the first position of each phase that is `wanted`."""
    match, seen = host.replay(recording, 0), set()
    for action in recording["actions"]:
        if (phase := match["state"]["phase"]) not in seen and wanted(match["state"], action):
            seen.add(phase)
            window.show(match)
            if match["game"] == "ninjato":
                window.button("Show my hand").click()
            window.page.locator(".prompt.yours").wait_for()
            yield phase
            # Otherwise it would draw each of the moves up to the next stop.
            window.go("/nowhere")
        match = host.act(match, action)
        if "moment" not in seen and match["status"] == "running" and is_moment(match["state"]):
            seen.add("moment")
            window.show(match).locator(".moment").wait_for()
            yield "moment"
            window.go("/nowhere")
    window.show(match)
    yield "result"


def afterwards(window, at):
    path = f"/matches/{window.match['id']}"
    yield from dialog(window, window.button("Rules"), "rules")
    yield from visit(window, {"replay": (f"{path}?at={at}", ".transport")})
    yield from dialog(window, window.button("Play on"), "play-on")


def review(window, host, game):
    """Of a short match, since a whole one keeps the server thinking for long."""
    match = host.create(game, ["me", "me"], seed="review")
    while match["status"] == "running":
        path = f"/matches/{match['id']}"
        enough = match["version"] > 20
        match = host.write(f"{path}/resign") if enough else host.act(match, match["legal_actions"][0])
    yield from visit(window, {"review": (f"{path}/review", ".turning-point")})
    window.page.get_by_role("link", name="Show on the board").first.click()
    window.page.locator(".review-banner").wait_for()
    yield "reviewed-move"


def ninjato(window, host, rival, server):
    def crowded(state, action):
        return state["round"] >= 5 and (state["phase"] != "place" or action["type"] == "bribe_envoy")

    window.show(host.create("ninjato", ["me", "me"]))
    yield "hidden-hand"
    window.button("Show my hand").click()
    window.page.locator(".pointer").wait_for()
    yield "start"
    window.button("Hint").click()
    window.button("Play it").wait_for()
    yield "hint"

    recording = next(recording for recording in recordings("ninjato") if recording["seats"] == 4)
    for phase in phases(window, host, recording, crowded):
        yield phase
        if phase == "place":
            window.page.locator(".palace .legal").first.click()
            yield "payment"
            window.resize(320, 640)
            window.page.locator(".scoreline").click()
            yield "standing"
            seat = window.page.get_by_role("button", name="see all holdings").first
            yield from dialog(window, seat, "holdings")
    yield from afterwards(window, at=len(recording["actions"]) * 3 // 4)
    yield from review(window, host, "ninjato")


def strawberry_ninja(window, host, rival, server):
    def well_begun(state, action):
        return state["turn"] >= 5 or state["phase"] == "lay_out"

    recording = max(recordings("strawberry-ninja"), key=lambda recording: len(recording["actions"]))
    yield from phases(window, host, recording, well_begun)
    yield from afterwards(window, at=20)
    yield from review(window, host, "strawberry-ninja")


WALKS = [lobby, club, ninjato, strawberry_ninja]
