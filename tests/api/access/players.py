from tests.api.access import SERVED, Access


def table(own):
    return {
        "getPlayer": Access(None, SERVED, "/players/ada"),
        "listRatingHistory": Access(None, SERVED, "/players/ada/ratings/ninjato"),
        "getPlayerStats": Access(None, SERVED, "/players/ada/stats"),
    }
