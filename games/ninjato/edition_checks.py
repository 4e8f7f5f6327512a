"""What an edition needs for every game with it to end, and every move to be quick.

No bound is needed on the number of actions. A seat learns at most twelve tiles that matter in a
fight and holds at most seven cards, which make 2,088 attacks at most; a four-slot cost has at most
70 payments, and eight costs are on offer.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from games.engine.errors import Invalid
from games.ninjato.components import (
    APPROACHES,
    CLANS,
    DOJO_ROW,
    HAND_LIMIT,
    HOUSE_TREASURES,
    HOUSES,
    MAX_SEATS,
    SCORING_ROUNDS,
)
from games.ninjato.edition import NinjatoEdition

MAX_ID_LENGTH = 40
MAX_ENTRIES = 100
MAX_COPIES = 100
MAX_PILE = 500
MAX_VALUE = 20
MAX_AGE = 999
MAX_SLOTS = 4

# Every hand full, one seat two cards over the limit before it discards, and the row face up.
MIN_DOJO_CARDS = MAX_SEATS * HAND_LIMIT + 2 + DOJO_ROW
MIN_GUARDS = len(HOUSES) + 1
MIN_TREASURES = len(HOUSES) * HOUSE_TREASURES

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


def check_edition(edition: NinjatoEdition) -> None:
    _check_tokens("dojo", edition.dojo, MIN_DOJO_CARDS)
    _check_tokens("treasures", edition.treasures, MIN_TREASURES)
    _check_scoring_order(edition)
    _check_guards(edition)
    _check_elites(edition)
    _check_skills(edition)
    _check_envoys(edition)
    _check_cards("rumors", edition.rumors)
    for name, rumor in edition.rumors.items():
        _check_cost(rumor.cost, "rumors", name)


def _check_scoring_order(edition: NinjatoEdition) -> None:
    orders = {int(number): clans for number, clans in edition.scoring_order.items()}
    for number in SCORING_ROUNDS:
        if number not in orders:
            raise Invalid(
                f"The order of the clans in round {number} is missing.",
                "scoring_order",
                reason="scoring_order_missing",
                params={"round": number},
            )
        if sorted(orders[number]) != sorted(CLANS):
            raise Invalid(
                f"Name each clan once: {', '.join(CLANS)}.",
                "scoring_order",
                str(number),
                reason="scoring_order_wrong",
                params={"clans": list(CLANS)},
            )


def _check_guards(edition: NinjatoEdition) -> None:
    _check_cards("guards", edition.guards, MIN_GUARDS)
    for name, guard in edition.guards.items():
        _check_range(guard.value, 0, MAX_VALUE, "guards", name, "value")


def _check_elites(edition: NinjatoEdition) -> None:
    _check_cards("elites", edition.elites)
    for name, elite in edition.elites.items():
        if name in edition.guards:
            raise Invalid(
                f"The id `{name}` is also a guard's.",
                "elites",
                name,
                reason="card_id_taken",
                params={"card": name},
            )
        if not 1 <= len(elite.fighters) <= 2:
            raise Invalid(
                "An elite has one or two fighters.",
                "elites",
                name,
                "fighters",
                reason="wrong_number_of_fighters",
            )
        _check_range(elite.honor, 0, MAX_VALUE, "elites", name, "honor")
        for index, fighter in enumerate(elite.fighters):
            for approach in APPROACHES:
                path = ("elites", name, "fighters", index, approach)
                _check_range(getattr(fighter, approach), -MAX_VALUE, MAX_VALUE, *path)


def _check_skills(edition: NinjatoEdition) -> None:
    _check_cards("skills", edition.skills)
    owners: dict[str, str] = {}
    for name, skill in edition.skills.items():
        _check_id(skill.style, "skills", name, "style")
        if skill.effect != "disguise" and owners.setdefault(skill.effect, name) != name:
            detail = f"`{owners[skill.effect]}` has this effect already; raise its copies instead."
            raise Invalid(
                detail,
                "skills",
                name,
                "effect",
                reason="skill_effect_taken",
                params={"card": owners[skill.effect]},
            )


def _check_envoys(edition: NinjatoEdition) -> None:
    _check_ids("envoys", edition.envoys)
    owners: dict[int, str] = {}
    for name, envoy in edition.envoys.items():
        _check_range(envoy.age, 1, MAX_AGE, "envoys", name, "age")
        _check_cost(envoy.cost, "envoys", name)
        if owners.setdefault(envoy.age, name) != name:
            detail = f"`{owners[envoy.age]}` has this age already, and ages must differ to break ties."
            raise Invalid(
                detail, "envoys", name, "age", reason="envoy_age_taken", params={"card": owners[envoy.age]}
            )


def _check_tokens(section: str, copies: Mapping[Any, int], least: int) -> None:
    for name, count in copies.items():
        _check_range(count, 0, MAX_COPIES, section, name)
    _check_pile(section, copies.values(), least)


def _check_cards(section: str, cards: Mapping[str, Any], least: int = 0) -> None:
    _check_ids(section, cards)
    for name, card in cards.items():
        _check_range(card.copies, 0, MAX_COPIES, section, name, "copies")
    _check_pile(section, (card.copies for card in cards.values()), least)


def _check_pile(section: str, copies: Iterable[int], least: int) -> None:
    total = sum(copies)
    if not least <= total <= MAX_PILE:
        raise Invalid(
            f"The copies add up to {total}, and must make {least} to {MAX_PILE}.",
            section,
            reason="wrong_pile_size",
            params={"total": total, "least": least, "most": MAX_PILE},
        )


def _check_ids(section: str, cards: Mapping[str, Any]) -> None:
    if len(cards) > MAX_ENTRIES:
        raise Invalid(
            f"There are {len(cards)} entries, and at most {MAX_ENTRIES} are allowed.",
            section,
            reason="too_long",
            params={"most": MAX_ENTRIES, "of": "entries"},
        )
    for name in cards:
        _check_id(name, section, name)


def _check_id(name: str, *path: str) -> None:
    if len(name) > MAX_ID_LENGTH or not _ID.fullmatch(name):
        detail = f"Use 1 to {MAX_ID_LENGTH} ASCII letters, digits, `_` and `-`, a letter or digit first."
        raise Invalid(detail, *path, reason="malformed_card_id")


def _check_cost(cost: tuple[str, ...], *path: str) -> None:
    if not 1 <= len(cost) <= MAX_SLOTS:
        raise Invalid(
            f"A cost has 1 to {MAX_SLOTS} slots, not {len(cost)}.",
            *path,
            "cost",
            reason="wrong_cost_size",
            params={"most": MAX_SLOTS, "given": len(cost)},
        )


def _check_range(number: int, least: int, most: int, *path: str | int) -> None:
    if not least <= number <= most:
        raise Invalid(
            f"Expected {least} to {most}, not {number}.",
            *path,
            reason="out_of_range",
            params={"least": least, "most": most, "given": number},
        )
