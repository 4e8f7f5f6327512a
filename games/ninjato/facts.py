"""What happens in a game. Facts are stored for ever: add new ones, and change none.

The docstrings are the descriptions in the API's schemas.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.ninjato.components import (
    Approach,
    Card,
    Clan,
    DiscardingPile,
    HouseNumber,
    Phase,
    Place,
    TokenHonor,
    Treasure,
)


class _Fact(Struct, frozen=True, tag_field="type", gc=False):
    pass


class Asked(_Fact, frozen=True, tag="asked"):
    """The next decision is this seat's, in this phase. Both hold until the next such fact."""

    seat: int
    phase: Phase


class Reshuffled(_Fact, frozen=True, tag="reshuffled"):
    """A pile runs out during the draw that follows, and takes back its discards."""

    pile: DiscardingPile


class OrderDrawn(_Fact, frozen=True, tag="order_drawn"):
    """The turn order of round 1 was drawn."""

    order: tuple[int, ...]


class HandDealt(_Fact, frozen=True, tag="hand_dealt"):
    """A seat was dealt `count` dojo cards. `cards` is null for other viewers."""

    seat: int
    count: int
    cards: tuple[Card, ...] | None


class TokenPlaced(_Fact, frozen=True, tag="token_placed"):
    """A house took a clan's token, from the seat that emptied it or, with a null seat, at set-up."""

    seat: int | None
    house: HouseNumber
    clan: Clan
    honor: TokenHonor


class SentryPosted(_Fact, frozen=True, tag="sentry_posted"):
    """A house drew its sentry."""

    house: HouseNumber
    guard: str


class HouseStocked(_Fact, frozen=True, tag="house_stocked"):
    """Treasures were drawn into a house, plain."""

    house: HouseNumber
    treasures: tuple[Treasure, ...]


class CardsOffered(_Fact, frozen=True, tag="cards_offered"):
    """Dojo cards were drawn and joined those face up."""

    cards: tuple[Card, ...]


class SkillsOffered(_Fact, frozen=True, tag="skills_offered"):
    """The tiles in `removed` left the sensei and the game, and `skills` were drawn in their place."""

    skills: tuple[str, ...]
    removed: tuple[str, ...]


class EnvoysOffered(_Fact, frozen=True, tag="envoys_offered"):
    """Envoys were drawn into the palace."""

    envoys: tuple[str, ...]


class RumorsOffered(_Fact, frozen=True, tag="rumors_offered"):
    """Rumors were drawn into the pavilion."""

    rumors: tuple[str, ...]


class RoundBegan(_Fact, frozen=True, tag="round_began"):
    """A round began."""

    round: int


class DojoVisited(_Fact, frozen=True, tag="dojo_visited"):
    """A seat used a shuriken, went on top of the dojo stack, and has `picks` cards to take."""

    seat: int
    picks: int


class CardTaken(_Fact, frozen=True, tag="card_taken"):
    """A seat took a face-up dojo card as one of its picks."""

    seat: int
    card: Card


class CardDrawn(_Fact, frozen=True, tag="card_drawn"):
    """A seat drew a dojo card as one of its picks. `card` is null for other viewers."""

    seat: int
    card: Card | None


class CardDiscarded(_Fact, frozen=True, tag="card_discarded"):
    """A seat discarded a card from a hand over the limit."""

    seat: int
    card: Card


class SkillLearned(_Fact, frozen=True, tag="skill_learned"):
    """A seat used a shuriken and took a tile, discarding the card `pay` unless that is null."""

    seat: int
    skill: str
    pay: Card | None


class EnvoyBribed(_Fact, frozen=True, tag="envoy_bribed"):
    """A seat used a shuriken, discarded `pay`, took an envoy and gained `honor`."""

    seat: int
    envoy: str
    pay: tuple[Treasure, ...]
    honor: int


class RumorSpread(_Fact, frozen=True, tag="rumor_spread"):
    """A seat used a shuriken, discarded `pay`, took a rumor and gained `honor`."""

    seat: int
    rumor: str
    pay: tuple[Treasure, ...]
    honor: int


class RaidBegan(_Fact, frozen=True, tag="raid_began"):
    """A seat used a shuriken, entered a house and faces its sentry, `guard`."""

    seat: int
    house: HouseNumber
    approach: Approach
    guard: str


class Attacked(_Fact, frozen=True, tag="attacked"):
    """An attack of `total` beat a value of `against`. It used `skills` and discarded the cards `spent`."""

    seat: int
    approach: Approach
    card: Card
    kickers: int
    skills: tuple[str, ...]
    spent: tuple[Card, ...]
    total: int
    against: int


class FighterFaced(_Fact, frozen=True, tag="fighter_faced"):
    """The seat faces an elite's next fighter, counted from 0."""

    seat: int
    guard: str
    fighter: int


class GuardBeaten(_Fact, frozen=True, tag="guard_beaten"):
    """A guard was beaten: a sentry `stays`, a drawn guard is `discarded`, an elite is `kept`."""

    seat: int
    guard: str
    fate: Literal["stays", "discarded", "kept"]


class TreasureLooted(_Fact, frozen=True, tag="treasure_looted"):
    """A treasure went from the raided house to the loot. `red` is the side that it showed."""

    seat: int
    treasure: Treasure
    red: bool


class GuardDrawn(_Fact, frozen=True, tag="guard_drawn"):
    """A seat called banzai, and faces a guard or elite drawn from `pile`."""

    seat: int
    guard: str
    pile: Literal["guards", "elites"]


class AlarmSounded(_Fact, frozen=True, tag="alarm_sounded"):
    """`added` was drawn into the house (null if none was left), then a plain treasure turned red."""

    house: HouseNumber
    added: Treasure | None
    reddened: Treasure


class ApproachSwitched(_Fact, frozen=True, tag="approach_switched"):
    """A seat used the tile `skill`, and now fights by `approach`."""

    seat: int
    skill: str
    approach: Approach


class TreasureSwapped(_Fact, frozen=True, tag="treasure_swapped"):
    """A seat used `skill` to trade `give` for `take`. If `take` was `red`, `reddened` then turned red."""

    seat: int
    skill: str
    give: Treasure
    take: Treasure
    red: bool
    reddened: Treasure | None


class SkillRefreshed(_Fact, frozen=True, tag="skill_refreshed"):
    """A seat used the tile `skill` to make the tile `refreshed` ready."""

    seat: int
    skill: str
    refreshed: str


class GaveUp(_Fact, frozen=True, tag="gave_up"):
    """A seat gave up a fight: a sentry `stays`, and a drawn guard or elite is `discarded`."""

    seat: int
    guard: str
    fate: Literal["stays", "discarded"]


class HouseCleared(_Fact, frozen=True, tag="house_cleared"):
    """A seat emptied a house and gained the loot. The sentry was discarded."""

    seat: int
    house: HouseNumber
    sentry: str
    gained: tuple[Treasure, ...]


class RaidEnded(_Fact, frozen=True, tag="raid_ended"):
    """A raid ended. Of the loot still at stake, the seat took `gained`, and `lost` was discarded."""

    seat: int
    house: HouseNumber
    gained: tuple[Treasure, ...]
    lost: tuple[Treasure, ...]


class RoundEnded(_Fact, frozen=True, tag="round_ended"):
    """A round ended: `order` is the new turn order, every tile is ready, and each seat has `shuriken`."""

    round: int
    order: tuple[int, ...]
    shuriken: int


class ScoringBegan(_Fact, frozen=True, tag="scoring_began"):
    """The clans are about to be scored, in this order."""

    round: int
    clans: tuple[Clan, ...]


class EnvoyDisguised(_Fact, frozen=True, tag="envoy_disguised"):
    """A seat used the tile `skill` on an envoy, for one more influence in this scoring."""

    seat: int
    skill: str
    envoy: str


class DisguisePassed(_Fact, frozen=True, tag="disguise_passed"):
    """A seat chose to use no more disguises in this scoring."""

    seat: int


class ClanRanked(_Fact, frozen=True, tag="clan_ranked"):
    """The `seats` with influence in a clan, first place first, their `influence`, and its tokens' sum."""

    clan: Clan
    seats: tuple[int, ...]
    influence: tuple[int, ...]
    honor: int


class RewardOffered(_Fact, frozen=True, tag="reward_offered"):
    """A seat is to pick its reward for a place in a clan."""

    seat: int
    clan: Clan
    place: Place


class HonorAwarded(_Fact, frozen=True, tag="honor_awarded"):
    """A seat gained `honor` for its place in a clan."""

    seat: int
    clan: Clan
    place: Place
    honor: int


class RumorAwarded(_Fact, frozen=True, tag="rumor_awarded"):
    """A seat took a rumor from the pavilion for its place in a clan."""

    seat: int
    clan: Clan
    place: Place
    rumor: str


class ScoringEnded(_Fact, frozen=True, tag="scoring_ended"):
    """Every clan's rewards have been given."""


class FinalScore(_Fact, frozen=True, tag="final_score"):
    """A seat gained `honor` at the end, the sum of the seven parts before it, and finished with `total`."""

    seat: int
    treasures: int
    elites: int
    warrior: int
    master: int
    courtier: int
    legend: int
    dishonor: int
    honor: int
    total: int


class GameEnded(_Fact, frozen=True, tag="game_ended"):
    """The game ended with these scores and ranks, by seat."""

    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    winners: tuple[int, ...]


Fact: TypeAlias = (
    Asked
    | Reshuffled
    | OrderDrawn
    | HandDealt
    | TokenPlaced
    | SentryPosted
    | HouseStocked
    | CardsOffered
    | SkillsOffered
    | EnvoysOffered
    | RumorsOffered
    | RoundBegan
    | DojoVisited
    | CardTaken
    | CardDrawn
    | CardDiscarded
    | SkillLearned
    | EnvoyBribed
    | RumorSpread
    | RaidBegan
    | Attacked
    | FighterFaced
    | GuardBeaten
    | TreasureLooted
    | GuardDrawn
    | AlarmSounded
    | ApproachSwitched
    | TreasureSwapped
    | SkillRefreshed
    | GaveUp
    | HouseCleared
    | RaidEnded
    | RoundEnded
    | ScoringBegan
    | EnvoyDisguised
    | DisguisePassed
    | ClanRanked
    | RewardOffered
    | HonorAwarded
    | RumorAwarded
    | ScoringEnded
    | FinalScore
    | GameEnded
)
