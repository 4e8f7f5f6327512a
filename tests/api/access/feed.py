from tests.api.access import SERVED, Access


def table(own):
    return {"readFeed": Access(None, SERVED, "/feed"), "streamFeed": Access(None, SERVED, "/feed/stream")}
