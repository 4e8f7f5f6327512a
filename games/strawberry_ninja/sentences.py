"""Each fact as a player would say it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import assert_never

from games.strawberry_ninja import facts
from games.strawberry_ninja.cards import NINJA
from games.strawberry_ninja.facts import Fact
from games.strawberry_ninja.grid import DIRECTIONS, WALKS, WIDTH

_DECLINED = {
    "lure": "does not lure Kitty",
    "extra_shift": "makes no extra shift",
    "tunnel": "keeps Kitty out of the tunnel",
    "pounce": "does not pounce",
}


def describe(fact: Fact, names: Sequence[str]) -> str:
    match fact:
        case facts.PhaseBegan():
            return ""
        case facts.GameBegan():
            return f"The team must catch the Ninja twice, with {fact.last_turn} turns for each hunt."
        case facts.FieldNamed():
            return f"The field cards are {counted(fact.cards)}."
        case facts.FieldDrawn():
            listed = f": {counted(fact.cards)}" if fact.cards else ""
            return f"Ten field cards are drawn face down{listed}."
        case facts.GridLaidOut():
            text = (
                f"{names[fact.seat]} lays out the field, with the gap at {cell_name(fact.gap)} "
                f"and Kitty at {cell_name(fact.kitty)}."
            )
            if fact.cards is None:
                return text
            index = fact.cards.index(NINJA)
            return f"{text} The Ninja hides at {cell_name(index if index < fact.gap else index + 1)}."
        case facts.MovementShuffled():
            listed = f": {', '.join(fact.order)}" if fact.order else ""
            return f"The movement cards are shuffled{listed}."
        case facts.TurnBegan():
            return f"Turn {fact.turn} goes to {names[fact.seat]}."
        case facts.CardShifted():
            direction = next(way for way in DIRECTIONS if WALKS[way][fact.cell] == fact.to)
            rider = ", with Kitty on it" if fact.with_kitty else ""
            return f"{names[fact.seat]} slides a card {direction} to {cell_name(fact.to)}{rider}."
        case facts.CardRevealed():
            return f"It turns face up: {_card(fact.card)}."
        case facts.CardPeeked():
            return f"{names[fact.seat]} peeks at {cell_name(fact.cell)} and sees {_card(fact.card)}."
        case facts.MovementForecast():
            return f"The team learns Kitty's next steps: {', '.join(fact.order)}."
        case facts.TurnLost():
            return f"A turn is lost, so this is now turn {fact.turn}."
        case facts.KittyNapped():
            return "Kitty naps and does not walk."
        case facts.KittyWalked():
            if fact.to == fact.cell:
                return f"Kitty would walk {fact.direction}, but is at the edge of the field."
            return f"Kitty walks {fact.direction} to {cell_name(fact.to)}."
        case facts.KittyMoved():
            moves = "lures Kitty" if fact.by == "lure" else "sends Kitty through the tunnel"
            return f"{names[fact.seat]} {moves} to {cell_name(fact.to)}."
        case facts.SeatPassed():
            return f"{names[fact.seat]} {_DECLINED[fact.phase]}."
        case facts.KittyPounced():
            pounces = f"{names[fact.seat]} has Kitty pounce at {cell_name(fact.cell)}"
            if fact.caught:
                return f"{pounces}, and she catches the Ninja!"
            found = _card(fact.card) if fact.card else "only the gap"
            return f"{pounces}. She finds {found}, and the Ninja escapes."
        case facts.GameEnded():
            if fact.result.winners:
                return "That is the second catch: the team wins."
            return "That is the second escape: the team loses."
        case _:
            assert_never(fact)


def cell_name(cell: int) -> str:
    return f"row {cell // WIDTH + 1}, column {cell % WIDTH + 1}"


def card_name(card: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in card.split("_"))


def _card(card: str) -> str:
    return f"the {card_name(card)}"


def counted(cards: Iterable[str]) -> str:
    return ", ".join(
        card_name(card) if count == 1 else f"{card_name(card)} ({count})"
        for card, count in Counter(cards).items()
    )
