"""Tournaments over the API, with their worker in the test's own process."""

from tests.support.background import work


def create(organizer, *entrants, format="round_robin", **settings):
    cup = organizer.post("/tournaments", {"name": "Cup", "game": "ninjato", "format": format, **settings})
    for entrant in entrants:
        do(entrant, cup, "join", {"invite": cup["invite"]})
    return cup


def started(organizer, *entrants, **settings):
    cup = do(organizer, create(organizer, *entrants, **settings), "start")
    move_on()
    return cup


def do(caller, cup, verb, body=None):
    return caller.post(f"/tournaments/{cup['id']}/{verb}", body)


def refused(caller, cup, verb, body=None):
    return caller.refused("POST", f"/tournaments/{cup['id']}/{verb}", body)["code"]


def read(caller, cup):
    return caller.get(f"/tournaments/{cup['id']}")


def table(caller, cup):
    return {row["name"]: row for row in caller.all(f"/tournaments/{cup['id']}/standings")}


def pairings(caller, cup):
    return [
        pairing for each in caller.all(f"/tournaments/{cup['id']}/rounds") for pairing in each["pairings"]
    ]


def running(caller, cup):
    return caller.all(f"/matches?tournament={cup['id']}&status=running")


def move_on():
    """Do all that the sweeper would find due."""
    work("tournament")


def play_out(cup, *players, between=move_on):
    """In each match, whoever is listed later resigns."""
    while matches := running(players[0], cup):
        for match in matches:
            seated = {seat["account_id"] for seat in match["seats"]}
            for player in [player for player in reversed(players) if player.id in seated][:-1]:
                player.do(match, "resign")
        between()
