from tests.api.access import HIDDEN, SERVED, Access
from tests.support.tournaments import started

NEW = {"name": "Cup", "game": "ninjato", "format": "swiss", "entrants": "any", "ai": ["easy", "medium"]}


def prepare(ada, own):
    own.tournament = ada.post("/tournaments", {**NEW, "visibility": "private"})
    own.swiss = started(ada, ada, format="swiss", ai=["easy"], visibility="private", round_start="manual")


def table(own):
    cup = f"/tournaments/{own.tournament['id']}"
    return {
        "listTournaments": Access(None, SERVED, "/tournaments"),
        "createTournament": Access("play", SERVED, "/tournaments", NEW),
        "getTournament": Access(None, HIDDEN, cup),
        "listStandings": Access(None, HIDDEN, f"{cup}/standings"),
        "listRounds": Access(None, HIDDEN, f"{cup}/rounds"),
        "streamTournament": Access(None, HIDDEN, f"{cup}/stream"),
        "joinTournament": Access("play", HIDDEN, f"{cup}/join", {"bot": "robo"}),
        "leaveTournament": Access("play", HIDDEN, f"{cup}/leave"),
        "startTournament": Access("play", HIDDEN, f"{cup}/start"),
        "cancelTournament": Access("play", HIDDEN, f"{cup}/cancel"),
        "removeEntrant": Access("play", HIDDEN, f"{cup}/remove", {"username": "ai:easy"}),
        "readmitEntrant": Access("play", HIDDEN, f"{cup}/readmit", {"username": "ai:easy"}),
        "editTournament": Access("play", HIDDEN, cup, {"name": "Spring cup"}),
        "startRound": Access("play", HIDDEN, f"/tournaments/{own.swiss['id']}/next-round", {"round": 1}),
        "listTournamentHistory": Access(None, HIDDEN, f"{cup}/history"),
        "listMyEntries": Access("read", SERVED, "/me/entries"),
    }
