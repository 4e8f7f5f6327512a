from tests.api.access import SERVED, Access
from tests.support.environment import ROOT


def table(own):
    standard = (ROOT / "seeds/editions/strawberry-ninja/standard-1.toml").read_bytes()
    return {
        "listGames": Access(None, SERVED, "/games"),
        "getGame": Access(None, SERVED, "/games/ninjato"),
        "getRules": Access(None, SERVED, "/games/ninjato/rules"),
        "listCards": Access(None, SERVED, "/games/ninjato/editions/standard-1/cards"),
        "uploadEdition": Access("play", SERVED, "/games/strawberry-ninja/editions", standard),
        "listMyEditions": Access("read", SERVED, "/me/editions"),
        "getEdition": Access(None, SERVED, "/games/ninjato/editions/standard-1"),
    }
