"""The layout of a position: for each seat a row of small counts, one byte each."""

from itertools import accumulate, permutations
from typing import NamedTuple, get_args

from games.ninjato.components import CARDS, CLANS, ROUNDS, RUMOR_KINDS, SHURIKEN, TREASURES, Effect

EFFECTS: tuple[Effect, ...] = get_args(Effect)
TURNS = ROUNDS * SHURIKEN


class Field(NamedTuple):
    """A count, and how the network is told of it."""

    name: str
    steps: int = 0
    """It has an input for each of "at least 1" up to "at least `steps`"."""
    unit: int = 0
    """If not 0, it also has an input of the count over this, which is a power of two."""
    contested: bool = False
    """Whether a seat is also told the highest count among its rivals."""


def _clan(clan: str) -> list[Field]:
    fields = [
        Field("honor", unit=8),
        *(Field("influence", 4), Field("rival_influence", 4), Field("first", 1), Field("second", 1)),
        *(Field("lead", 3), Field("gap", 3), Field("masked", 1), Field("disguises", 2)),
        *(Field("first_in_disguise", 1), Field("offered", 2), Field("offered_masked", 1)),
        *(Field("offered_lead", 1), Field("unseen", unit=4)),
        *(Field(f"{name}_prize", unit=8) for name in ("first", "disguised", "safe", "close", "second")),
    ]
    return [field._replace(name=f"{clan}.{field.name}") for field in fields]


PARTS: dict[str, list[Field]] = {
    "sure": [Field("honor_256s"), Field("honor_1s")],
    "time": [
        *(Field("stage"), Field("turns", TURNS), Field("shuriken", 3), Field("turns_to_scoring", 9)),
        *(Field("scorings", 3), Field("wait", 3), Field("extra_turn", 1), Field("next_place", 3)),
        *(Field("in_dojo_stack", 1), Field("rivals", 3)),
    ],
    "hand": [
        *(Field(f"card.{card}", 3) for card in CARDS),
        Field("cards", 7, contested=True),
        *(Field(f"reach.{way}", unit=32) for way in ("strength", "stealth", "best")),
    ],
    "ready": [*(Field(f"ready.{effect}", 1) for effect in EFFECTS), Field("ready_tiles", 4)],
    "purse": [
        *(Field(treasure, 3, unit=4) for treasure in TREASURES),
        Field("treasures", 9, unit=8, contested=True),
        *(Field("kinds", 4), Field("alike", 3), Field("costs_met", unit=8), Field("dearest_cost", unit=8)),
        *(Field(f"{clan}.buy", 1, unit=8, contested=True) for clan in CLANS),
        *(Field(f"{clan}.near", 3, contested=True) for clan in CLANS),
        *(Field(f"{clan}.buy_lead", 1, contested=True) for clan in CLANS),
        *(Field(f"buy.{kind}", 1, unit=8, contested=True) for kind in RUMOR_KINDS),
        *(Field(name, 1, unit=8, contested=True) for name in ("best_envoy", "second_envoy", "best_rumor")),
        *(Field("rumor_after_envoy", 1, unit=8), Field("best_buy", unit=8, contested=True)),
    ],
    "estate": [
        *(Field(f"tile.{effect}", 2) for effect in EFFECTS),
        *(Field("tiles", 6, unit=4, contested=True), Field("styles", 3)),
        *(Field("elites", 5, unit=4, contested=True), Field("envoys", 6, unit=4, contested=True)),
        *(Field(f"rumor.{kind}", 4, unit=4) for kind in RUMOR_KINDS),
        *(Field(f"gain.{kind}", unit=8, contested=True) for kind in RUMOR_KINDS),
        *(Field("rumors", unit=4), Field("dishonored_rivals", 2)),
    ],
    "offers": [
        *(Field(f"pavilion.{kind}", 2) for kind in RUMOR_KINDS),
        *(Field(f"unseen.{kind}", unit=4) for kind in RUMOR_KINDS),
        *(Field(f"offered_gain.{rank}", unit=8, contested=True) for rank in ("best", "next", "third")),
        *(Field("pavilion", 4), Field("palace", 4)),
        *(Field(f"sensei.{effect}", 2) for effect in EFFECTS),
        Field("free_lessons", 2),
    ],
    **{clan: _clan(clan) for clan in CLANS},
}
"""The parts of a row, in order. A raid or a visit to the dojo changes only a few of them."""

FIELDS = [field for part in PARTS.values() for field in part]
COLUMNS = {field.name: column for column, field in enumerate(FIELDS)}
OFFSETS = dict(zip(PARTS, accumulate(map(len, PARTS.values()), initial=0), strict=False))
WIDTH = len(FIELDS)

_OPPOSITES = (
    *(("1", "5"), ("2", "4"), ("strength", "stealth")),
    *(("plus_two", "minus_two"), ("set_six", "set_zero")),
)
_MIRROR = {one: other for pair in _OPPOSITES for one, other in (pair, pair[::-1])}


def _renamed(words: dict[str, str]) -> list[int]:
    return [COLUMNS[".".join(words.get(word, word) for word in name.split("."))] for name in COLUMNS]


SYMMETRIES = [
    _renamed(dict(zip(CLANS, clans, strict=True)) | mirror)
    for clans in permutations(CLANS)
    for mirror in ({}, _MIRROR)
]
"""Orders of the columns that barely change a value: clans renamed, and strength exchanged with stealth."""
