from tests.api.access import HIDDEN, SERVED, Access
from tests.support.fixtures import sign_up


def prepare(ada, own):
    sign_up("pest")
    ada.post("/blocks", {"username": "pest"})


def table(own):
    return {
        "listBlocks": Access("manage", SERVED, "/blocks"),
        "createBlock": Access("manage", SERVED, "/blocks", {"username": "pest"}),
        "deleteBlock": Access("manage", HIDDEN, "/blocks/pest"),
    }
