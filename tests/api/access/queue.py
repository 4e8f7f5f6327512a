from tests.api.access import HIDDEN, SERVED, Access


def prepare(ada, own):
    own.entry = ada.post("/queue", {"game": "ninjato", "players": 4})


def table(own):
    return {
        "listQueueEntries": Access("read", SERVED, "/queue"),
        "enterQueue": Access("play", SERVED, "/queue", {"game": "ninjato", "players": 3}),
        "leaveQueue": Access("play", SERVED, "/queue"),
        "withdrawQueueEntry": Access("play", HIDDEN, f"/queue/{own.entry['id']}"),
    }
