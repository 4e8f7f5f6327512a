from tests.api.access import SERVED, Access


def table(own):
    return {"getServer": Access(None, SERVED, "/server")}
