from tests.api.access import HIDDEN, Access


def prepare(ada, own):
    own.message = ada.do(own.running, "messages", {"text": "A note to self."})


def table(own):
    path = f"/matches/{own.running['id']}/messages"
    return {
        "listMessages": Access("read", HIDDEN, path),
        "postMessage": Access("play", HIDDEN, path, {"text": "Another."}),
    }
