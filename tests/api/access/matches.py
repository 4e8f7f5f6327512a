from tests.api.access import HIDDEN, SERVED, Access


def table(own):
    opened = f"/matches/{own.open['id']}"
    running = f"/matches/{own.running['id']}"
    ended = f"/matches/{own.ended['id']}"
    version = {"version": own.running["version"]}
    return {
        "listMatches": Access(None, SERVED, "/matches"),
        "createMatch": Access("play", SERVED, "/matches", {"game": "ninjato", "seats": ["me", "ai"]}),
        "forkMatch": Access("play", HIDDEN, f"{ended}/fork", {"at": 2, "seats": ["me", "me"]}),
        "rematch": Access("play", HIDDEN, f"{ended}/rematch"),
        "act": Access(
            "play", HIDDEN, f"{running}/actions", {**version, "action": own.running["legal_actions"][0]}
        ),
        "undo": Access("play", HIDDEN, f"{running}/undo", version),
        "joinMatch": Access("play", HIDDEN, f"{opened}/join"),
        "leaveMatch": Access("play", HIDDEN, f"{opened}/leave"),
        "resign": Access("play", HIDDEN, f"{running}/resign"),
        "getMatch": Access(None, HIDDEN, running),
        "listEvents": Access(None, HIDDEN, f"{running}/events"),
        "getHint": Access("read", HIDDEN, f"{running}/hint"),
    }
