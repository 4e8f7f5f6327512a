"""The words and numbers of Ninjato that no edition changes."""

from typing import Literal, TypeAlias, get_args

Card: TypeAlias = Literal[1, 2, 3, 4, 5]
Treasure: TypeAlias = Literal["fan", "scroll", "vase", "jade", "gold"]
Slot: TypeAlias = Literal["fan", "scroll", "vase", "jade", "any", "same"]
Clan: TypeAlias = Literal["taira", "minamoto", "go_shirakawa"]
TokenHonor: TypeAlias = Literal[2, 4, 5, 6, 8]
HouseNumber: TypeAlias = Literal[0, 1, 2, 3, 4]
Approach: TypeAlias = Literal["strength", "stealth"]
Place: TypeAlias = Literal[1, 2]
RumorKind: TypeAlias = Literal["warrior", "master", "courtier", "legend", "dishonor"]
Effect: TypeAlias = Literal[
    "plus_two",
    "minus_two",
    "set_six",
    "set_zero",
    "nudge",
    "phantom",
    "switch",
    "swap",
    "refresh",
    "disguise",
]
Phase: TypeAlias = Literal[
    "place", "dojo", "discard", "fight", "banzai", "keep", "token", "disguise", "reward", "over"
]
DiscardingPile: TypeAlias = Literal["dojo", "guards", "elites", "treasures"]
PileName: TypeAlias = Literal[DiscardingPile, "skills", "disguises", "envoys", "rumors"]

CARDS: tuple[Card, ...] = get_args(Card)
TREASURES: tuple[Treasure, ...] = get_args(Treasure)
CLANS: tuple[Clan, ...] = get_args(Clan)
TOKEN_HONORS: tuple[TokenHonor, ...] = get_args(TokenHonor)
HOUSES: tuple[HouseNumber, ...] = get_args(HouseNumber)
APPROACHES: tuple[Approach, ...] = get_args(Approach)
RUMOR_KINDS: tuple[RumorKind, ...] = get_args(RumorKind)

# Gold is never paid at this worth: it only makes gold the most valuable treasure of a house.
WORTH: dict[Treasure, int] = {"fan": 2, "scroll": 3, "vase": 4, "jade": 5, "gold": 6}

MIN_SEATS = 2
MAX_SEATS = 4
ROUNDS = 7
SCORING_ROUNDS = (3, 5, 7)
LAST_SKILL_ROUND = 4
SHURIKEN = 3
HAND_LIMIT = 7
KICKER: Card = 3
DOJO_ROW = 3
COURT_ROW = 4
HOUSE_TREASURES = 3
