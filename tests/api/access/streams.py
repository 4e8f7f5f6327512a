from tests.api.access import HIDDEN, SERVED, Access


def table(own):
    running = f"/matches/{own.running['id']}"
    return {
        "waitForMatch": Access(None, HIDDEN, f"{running}/wait"),
        "streamMatch": Access(None, HIDDEN, f"{running}/stream"),
        "streamMyMatches": Access("read", SERVED, "/me/stream"),
    }
