"""The field cards of an edition, and the options that choose among them."""

from collections import Counter
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.engine.errors import Invalid

NINJA = "ninja"
FIELD_SIZE = 10

CardId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
Effect: TypeAlias = Literal[
    "none",
    "tunnel",
    "peek_adjacent",
    "peek_any",
    "lure",
    "extra_shift",
    "forecast",
    "reshuffle",
    "nap",
    "lose_turn",
]


class FieldCard(Struct, frozen=True, forbid_unknown_fields=True):
    """What a card does when a second shift turns it up, and how many the box holds."""

    effect: Effect
    copies: Annotated[int, Meta(ge=0, le=100)] = 1


class Cards(Struct, frozen=True, forbid_unknown_fields=True):
    """An edition of Strawberry Ninja: its field cards, by id."""

    field: Annotated[dict[CardId, FieldCard], Meta(max_length=200)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """How a match of Strawberry Ninja is set up."""

    difficult: Annotated[bool, Meta(description="A hunt lasts 10 turns instead of 12.")] = False
    field: Annotated[
        Annotated[tuple[CardId, ...], Meta(min_length=FIELD_SIZE, max_length=FIELD_SIZE)] | None,
        Meta(description="The ten field cards to play with. Null draws ten in secret."),
    ] = None


def check_edition(cards: Cards) -> None:
    for card in cards.field:
        if card == NINJA:
            raise Invalid(
                "The Ninja is always in play, so no field card may have its id.",
                "field",
                card,
                reason="card_id_taken",
                params={"card": card},
            )
        if not card.isprintable() or card != card.strip():
            raise Invalid(
                "An id must be printable, with no space at either end.",
                "field",
                card,
                reason="malformed_card_id",
            )
    count = sum(card.copies for card in cards.field.values())
    if count < FIELD_SIZE:
        raise Invalid(
            f"A game needs at least {FIELD_SIZE} field cards, and there are {count}.",
            "field",
            reason="too_few_field_cards",
            params={"least": FIELD_SIZE, "given": count},
        )


def check_options(cards: Cards, options: Options) -> None:
    taken: Counter[str] = Counter()
    for index, card in enumerate(options.field or ()):
        if card not in cards.field:
            raise Invalid(
                f"The edition has no field card `{card}`.",
                "field",
                index,
                reason="no_such_card",
                params={"card": card},
            )
        taken[card] += 1
        if taken[card] > cards.field[card].copies:
            raise Invalid(
                f"The edition has only {cards.field[card].copies} of `{card}`.",
                "field",
                index,
                reason="too_few_copies",
                params={"card": card, "copies": cards.field[card].copies},
            )
