from tests.api.access import HIDDEN, SERVED, Access


def prepare(ada, own):
    own.export = ada.get(f"/matches/{own.ended['id']}/export")


def table(own):
    ended = f"/matches/{own.ended['id']}"
    return {
        "exportMatch": Access(None, HIDDEN, f"{ended}/export"),
        "listExports": Access("read", SERVED, "/exports"),
        "importMatch": Access("play", SERVED, "/imports", own.export),
    }
