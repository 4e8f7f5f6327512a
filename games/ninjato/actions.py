"""What a seat can do. The docstrings are the descriptions in the API's schemas."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from games.ninjato.components import HAND_LIMIT, Approach, Card, Clan, HouseNumber, TokenHonor, Treasure
from games.ninjato.edition_checks import MAX_ID_LENGTH, MAX_SLOTS

Id: TypeAlias = Annotated[str, Meta(max_length=MAX_ID_LENGTH)]
Payment: TypeAlias = Annotated[tuple[Treasure, ...], Meta(max_length=MAX_SLOTS)]


class _Action(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", gc=False):
    pass


class VisitDojo(_Action, frozen=True, tag="visit_dojo"):
    """Use a shuriken to take dojo cards, and go on top of the stack that sets the next turn order."""


class TakeCard(_Action, frozen=True, tag="take_card"):
    """Take one of the dojo's face-up cards."""

    card: Card


class DrawCard(_Action, frozen=True, tag="draw_card"):
    """Draw a dojo card that no other seat sees."""


class DiscardCard(_Action, frozen=True, tag="discard_card"):
    """Discard a card from a hand of more than seven."""

    card: Card


class LearnSkill(_Action, frozen=True, tag="learn_skill"):
    """Use a shuriken to take a tile from the sensei. `pay` is a card, or null if its style is known."""

    skill: Id
    pay: Card | None


class BribeEnvoy(_Action, frozen=True, tag="bribe_envoy"):
    """Use a shuriken to take an envoy from the palace, and gain the worth of `pay` in honor."""

    envoy: Id
    pay: Payment


class SpreadRumor(_Action, frozen=True, tag="spread_rumor"):
    """Use a shuriken to take a rumor from the pavilion, and gain the worth of `pay` in honor."""

    rumor: Id
    pay: Payment


class RaidHouse(_Action, frozen=True, tag="raid"):
    """Use a shuriken to enter a house that holds treasure, and face its sentry."""

    house: HouseNumber
    approach: Approach


class Attack(_Action, frozen=True, tag="attack"):
    """Beat the guard with a card, `kickers` further 3s and the ready tiles in `skills`."""

    card: Card
    kickers: Annotated[int, Meta(ge=0, le=HAND_LIMIT)]
    skills: Annotated[tuple[Id, ...], Meta(max_length=16)]


class GiveUp(_Action, frozen=True, tag="give_up"):
    """Lose the fight, and all but one treasure of the loot."""


class Banzai(_Action, frozen=True, tag="banzai"):
    """Call another guard, to fight for the house's next treasure."""


class Leave(_Action, frozen=True, tag="leave"):
    """End the raid with all of the loot."""


class KeepTreasure(_Action, frozen=True, tag="keep_treasure"):
    """Choose the one treasure to keep after giving up."""

    treasure: Treasure


class PlaceToken(_Action, frozen=True, tag="place_token"):
    """Give the emptied house to another clan, with a token that is on no house."""

    clan: Clan
    honor: TokenHonor


class SwitchApproach(_Action, frozen=True, tag="switch_approach"):
    """Use a `switch` tile to change between strength and stealth."""


class SwapTreasure(_Action, frozen=True, tag="swap_treasure"):
    """Use a `swap` tile to trade loot for a treasure in the house; `red` is the side that `take` shows."""

    give: Treasure
    take: Treasure
    red: bool


class RefreshSkill(_Action, frozen=True, tag="refresh_skill"):
    """Use a `refresh` tile to make the used tile `skill` ready."""

    skill: Id


class Disguise(_Action, frozen=True, tag="disguise"):
    """Use a `disguise` tile on a masked envoy, for one more influence in this scoring."""

    envoy: Id


class Pass(_Action, frozen=True, tag="pass"):
    """Use no more disguises in this scoring."""


class TakeHonor(_Action, frozen=True, tag="take_honor"):
    """As first in a clan, gain the sum of its tokens on houses."""


class TakeRumor(_Action, frozen=True, tag="take_rumor"):
    """As a clan's reward, take a rumor from the pavilion, for no treasure and no honor."""

    rumor: Id


Action: TypeAlias = (
    VisitDojo
    | TakeCard
    | DrawCard
    | DiscardCard
    | LearnSkill
    | BribeEnvoy
    | SpreadRumor
    | RaidHouse
    | Attack
    | GiveUp
    | Banzai
    | Leave
    | KeepTreasure
    | PlaceToken
    | SwitchApproach
    | SwapTreasure
    | RefreshSkill
    | Disguise
    | Pass
    | TakeHonor
    | TakeRumor
)
