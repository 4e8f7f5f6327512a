from tests.api.access import SERVED, Access


def table(own):
    return {
        "getLeaderboard": Access(None, SERVED, "/leaderboards/ninjato"),
    }
