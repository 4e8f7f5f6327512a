"""What Ninjato's things are called within a sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.ninjato.box import Box
from games.ninjato.components import Clan, Effect, Slot, Treasure

CLAN_NAMES: dict[Clan, str] = {"taira": "Taira", "minamoto": "Minamoto", "go_shirakawa": "Go-Shirakawa"}
SKILL_NAMES: dict[Effect, str] = {
    "plus_two": "Plus Two",
    "minus_two": "Minus Two",
    "set_six": "Set to Six",
    "set_zero": "Set to Zero",
    "nudge": "Nudge",
    "phantom": "Phantom",
    "switch": "Switch",
    "swap": "Swap",
    "refresh": "Refresh",
    "disguise": "Disguise",
}
PLACE_NAMES = {1: "first", 2: "second"}


def listed(items: Iterable[str]) -> str:
    words = list(items)
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 2 else words)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def titled(name: str) -> str:
    return name.replace("_", " ").title()


def cards(values: Iterable[int]) -> str:
    return listed(f"a {value}" for value in values)


def treasures(kinds: Iterable[Treasure]) -> str:
    def some(kind: Treasure, count: int) -> str:
        if kind in ("jade", "gold"):
            return f"{count} {kind}"
        return f"a {kind}" if count == 1 else f"{count} {kind}s"

    return listed(some(kind, count) for kind, count in Counter(kinds).items())


def cost(slots: Sequence[Slot]) -> str:
    named = sorted(slot for slot in slots if slot != "any" and slot != "same")
    free, alike = slots.count("any"), slots.count("same")
    parts = [treasures(named), f"any {free}" if free else "", f"{alike} of one kind" if alike else ""]
    return listed(filter(None, parts))


def skill(box: Box, tile: str) -> str:
    return SKILL_NAMES[box.effects[tile]]


def fee(box: Box, tile: str) -> str:
    card = box.skills[tile].cost
    return "any card" if card == "any" else f"a {card}"


def envoy(box: Box, name: str) -> str:
    card = box.envoys[name]
    return f"the {CLAN_NAMES[card.clan]} envoy aged {card.age}"


def rumor(box: Box, name: str) -> str:
    return f"a {box.rumors[name].kind} rumor"


def guard(box: Box, name: str) -> str:
    if name in box.elites:
        return f"the elite {titled(name)}"
    return f"a guard of value {box.guards[name].value}"
