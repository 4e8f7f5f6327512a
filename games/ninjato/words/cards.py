"""What is printed on each card and tile."""

from games.engine.texts import CardText
from games.ninjato import ending, nouns, payments
from games.ninjato.box import Box
from games.ninjato.components import KICKER, WORTH, Effect, RumorKind, Treasure
from games.ninjato.edition import Elite, Guard
from games.ninjato.nouns import CLAN_NAMES

SKILL_TEXTS: dict[Effect, str] = {
    "plus_two": "Add 2 to a strength attack.",
    "minus_two": "Take 2 off a stealth attack.",
    "set_six": "By strength, your card counts as 6.",
    "set_zero": "By stealth, your card counts as 0.",
    "nudge": "Move an attack 1 in your favor.",
    "phantom": "Play a 2 or 4 that you do not hold.",
    "switch": "Change approach during a fight.",
    "swap": "Trade loot for another treasure.",
    "refresh": "Use a spent tile again in a raid.",
    "disguise": "A masked envoy counts once more.",
}
RUMOR_TEXTS: dict[RumorKind, str] = {
    "warrior": "Scores for each elite you beat.",
    "master": "Scores for each skill you learn.",
    "courtier": "Scores for each envoy you have.",
    "legend": "Scores for each non-legend rumor.",
    "dishonor": f"{ending.dishonor_each(1)} honor, less if rivals have it too.",
}


def texts(box: Box) -> list[CardText]:
    """The first line of a text says what the card does, and the second, if any, what it costs."""
    cards = [CardText(str(card), "dojo", str(card), _dojo_card(card)) for card in box.decks["dojo"].kinds]
    cards += [
        CardText(kind, "treasure", kind.title(), _treasure(kind)) for kind in box.decks["treasures"].kinds
    ]
    cards += [CardText(id, "guard", f"Guard {card.value}", _guard(card)) for id, card in box.guards.items()]
    cards += [CardText(id, "elite", nouns.titled(id), _elite(card)) for id, card in box.elites.items()]
    for id, skill in box.skills.items():
        price = f"Costs {nouns.fee(box, id)}, or nothing if you know the {skill.style} style."
        cards.append(CardText(id, "skill", nouns.skill(box, id), f"{SKILL_TEXTS[skill.effect]}\n{price}"))
    for id, envoy in box.envoys.items():
        clan = CLAN_NAMES[envoy.clan]
        text = f"One influence in {clan}.{' Can be disguised.' if envoy.mask else ''}"
        cards.append(CardText(id, "envoy", f"{clan} envoy aged {envoy.age}", f"{text}\n{_price(envoy.cost)}"))
    for id, rumor in box.rumors.items():
        text = f"{RUMOR_TEXTS[rumor.kind]}\n{_price(rumor.cost)}"
        cards.append(CardText(id, "rumor", f"{rumor.kind.title()} rumor", text))
    return cards


def _dojo_card(card: int) -> str:
    extra = " Added to another card, it moves the total 1 in your favor." if card == KICKER else ""
    return f"Attacks with {card}.{extra}"


def _treasure(kind: Treasure) -> str:
    if kind == "gold":
        return "Pays as any treasure, and brings that treasure's honor."
    return f"Brings {WORTH[kind]} honor when you pay with it."


def _guard(guard: Guard) -> str:
    alarm = " Sounds the alarm, unless it is the sentry." if guard.alarm else ""
    return f"Falls to strength over {guard.value}, or stealth under {guard.value}.{alarm}"


def _elite(elite: Elite) -> str:
    fights = [f"strength over {one.strength}, or stealth under {one.stealth}" for one in elite.fighters]
    return f"Falls to {'; and then to '.join(fights)}. Worth {elite.honor} honor at the end."


def _price(cost: payments.Cost) -> str:
    honors = payments.honors(cost).values()
    least, most = min(honors), max(honors)
    return f"Costs {nouns.cost(cost)}, for {least if least == most else f'{least} to {most}'} honor."
