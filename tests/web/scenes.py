"""Every screen of the client, with enough going on for each of its buttons to be there.

A scene takes the person at the window and a maker of others, sets itself up anew, and answers its address.
"""

from tests.support.stack import wait_until
from tests.web.people import new_name, shortest

# With this seed, seat 0 begins a two-seat game of Ninjato.
SEED = "first"


def address(match, rest=""):
    return f"/matches/{match['id']}{rest}"


def against(me, rival):
    match = me.create("ninjato", ["me", "open"], seed=SEED)
    rival.write(address(match, "/join"))
    return me.fetch(match)


def resigned(me):
    match = me.create("ninjato", ["me", "me"], seed="review", visibility="private")
    while match["version"] < 12:
        match = me.act(match, match["legal_actions"][0])
    return me.write(address(match, "/resign"))


def reviewed(me):
    match = resigned(me)
    me.write(address(match, "/review"))
    wait_until(lambda: me.read(address(match, "/review"))["status"] == "done", what="the review")
    return match


def home(me, other):
    me.create("ninjato", ["me", "link"])
    return "/"


def account(me, other):
    me.write("/tokens", name="spare", scopes=["read"])
    if not me.read("/bots")["results"]:
        me.write("/bots", username=new_name())
    me.write("/blocks", username=other().name)
    return "/account"


def profile(me, other):
    return f"/players/{other().name}"


def hosting(me, other):
    match, friend = me.create("ninjato", ["me", "open", "link"]), other()
    friend.write(address(match, "/join"))
    friend.write(address(match, "/messages"), text="Hello")
    return address(match)


def invited(me, other):
    return address(other().create("ninjato", ["me", f"@{me.name}", "link"]))


def open_table(me, other):
    return address(other().create("ninjato", ["me", "open", "open"]))


def called_off_rematch(me, other):
    match = me.write(address(against(me, other()), "/resign"))
    return address(me.write(address(me.write(address(match, "/rematch")), "/leave")))


def table(me, other):
    return address(against(me, other()))


def raid(me, other):
    match = against(me, other())
    return address(me.act(match, next(each for each in match["legal_actions"] if each["type"] == "raid")))


def pass_and_play(me, other):
    return address(me.create("ninjato", ["me", "me"], seed=SEED))


def field(me, other):
    return address(me.replay(shortest("strawberry-ninja"), 2))


def result(me, other):
    return address(me.write(address(against(me, other()), "/resign")))


def replay(me, other):
    return address(resigned(me), "?at=6")


def review(me, other):
    return address(reviewed(me), "/review")


def reviewed_move(me, other):
    match = reviewed(me)
    move = next(move for move in me.read(address(match, "/review"))["moves"] if move["best"])
    return address(match, f"/review?at={move['version']}")


def tournament(organizer, *entrants):
    cup = organizer.write("/tournaments", name="Cup", game="ninjato", format="round_robin")
    for entrant in entrants:
        entrant.write(f"/tournaments/{cup['id']}/join")
    return f"/tournaments/{cup['id']}"


def organizing(me, other):
    for earlier in me.read("/tournaments", mine=True, status="open")["results"]:
        me.write(f"/tournaments/{earlier['id']}/cancel")
    return tournament(me, other(), other())


def entered(me, other):
    return tournament(other(named=True), me)


def moderation(me, other):
    rude, hurt = other(), other()
    match = against(rude, hurt)
    message = rude.write(address(match, "/messages"), text="Rude")
    hurt.write("/reports", username=rude.name, reason="abuse", match_id=match["id"], message_id=message["id"])
    return "/moderation"


def page(route):
    return lambda me, other: route


SCENES = {
    **{
        scene.__name__: scene
        for scene in (
            *(home, account, profile, moderation, organizing, entered),
            *(hosting, invited, open_table, called_off_rematch),
            *(table, raid, pass_and_play, field, result, replay, review, reviewed_move),
        )
    },
    **{
        route[1:]: page(route)
        for route in (
            "/new",
            "/queue",
            "/matches",
            "/leaderboards",
            "/tournaments",
            "/tournaments/new",
            "/privacy",
        )
    },
}
VISITORS_SCENES = {route[1:]: page(route) for route in ("/login", "/signup", "/forgot", "/recover")}
