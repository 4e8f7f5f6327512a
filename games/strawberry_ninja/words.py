"""Strawberry Ninja in words, from a view alone: its actions, its positions and its cards."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from games.engine.piles import of_copies
from games.engine.texts import CardText, Label
from games.strawberry_ninja.actions import Action, LayOut, MoveKitty, Pass, Peek, Pounce, Shift
from games.strawberry_ninja.cards import NINJA, Cards, Effect
from games.strawberry_ninja.facts import Phase
from games.strawberry_ninja.grid import DIRECTIONS, HEIGHT, WALKS, WIDTH
from games.strawberry_ninja.hunt import HUNTS_TO_END
from games.strawberry_ninja.sentences import card_name, cell_name, counted
from games.strawberry_ninja.view import GridCard, View

_EFFECTS: dict[Effect, str] = {
    "none": "Nothing happens.",
    "tunnel": "Kitty may dive from here to another open tunnel.",
    "peek_adjacent": "Peek at a card next to this one.",
    "peek_any": "Peek at any card.",
    "lure": "You may lure Kitty one step.",
    "extra_shift": "You may slide one more card.",
    "forecast": "See all of Kitty's moves.",
    "reshuffle": "Kitty's moves are shuffled.",
    "nap": "Kitty does not walk this turn.",
    "lose_turn": "The team loses a turn.",
}
_ASKED: dict[Phase, str] = {
    "lay_out": "is to lay out the field, choosing the gap and Kitty's place",
    "shift": "is to slide a first card into the gap",
    "shift_again": "is to slide a second card into the gap",
    "peek": "is to peek at a face-down card",
    "lure": "may lure Kitty one step before she walks",
    "extra_shift": "may slide one more card",
    "tunnel": "may send Kitty to another open tunnel",
    "pounce": "may have Kitty pounce, or keep hunting",
}
_DECLINED: dict[Phase, str] = {
    "lure": "Do not lure Kitty",
    "extra_shift": "Slide no extra card",
    "tunnel": "Keep Kitty out of the tunnel",
    "pounce": "Keep hunting, and do not pounce",
}


def card_texts(cards: Cards) -> list[CardText]:
    field = [CardText(id, "field", card_name(id), _EFFECTS[card.effect]) for id, card in cards.field.items()]
    return [CardText(NINJA, "ninja", "The Ninja", "Get Kitty here, then pounce."), *field]


def progress(view: View) -> str:
    score = f"{view.catches} caught, {view.escapes} escaped"
    if view.phase == "over":
        return score
    hunt = f"Hunt {view.catches + view.escapes + 1}"
    if view.phase == "lay_out":
        return f"{hunt}: {score}"
    return f"{hunt}, turn {view.turn} of {view.last_turn}: {score}"


def prompt(view: View, seat: int, names: Sequence[str]) -> str:
    if view.phase == "pounce" and view.turn == view.last_turn:
        return f"{names[seat]} must have Kitty pounce, as this is the last turn."
    return f"{names[seat]} {_ASKED[view.phase]}."


def label(view: View, action: Action) -> Label:
    match action:
        case LayOut(gap, kitty):
            return Label(f"Leave the gap at {cell_name(gap)}, and put Kitty at {cell_name(kitty)}")
        case Shift(cell):
            return _shift(view, cell)
        case Peek(cell):
            return Label(f"Peek at {cell_name(cell)}")
        case MoveKitty(cell):
            verb = "Lure Kitty" if view.phase == "lure" else "Send Kitty through the tunnel"
            return Label(f"{verb} to {cell_name(cell)}", {"kitty": cell})
        case Pounce():
            return _pounce(view)
        case Pass():
            return Label(_DECLINED[view.phase])
        case _:
            assert_never(action)


def _shift(view: View, cell: int) -> Label:
    card, gap = view.grid[cell], view.grid.index(None)
    assert card is not None
    assert view.kitty is not None
    direction = next(way for way in DIRECTIONS if WALKS[way][cell] == gap)
    rides, turns_up = view.kitty == cell, view.phase == "shift_again" and not card.face_up
    text = f"Slide the {card_name(card.card) if card.card else 'card'} at {cell_name(cell)} {direction}"
    return Label(
        f"{text}{', with Kitty on it' if rides else ''}{', and turn it up' if turns_up else ''}",
        {"to": gap, "kitty": gap if rides else view.kitty, "turned_up": int(turns_up)},
    )


def _pounce(view: View) -> Label:
    assert view.kitty is not None
    under = view.grid[view.kitty]
    if under is not None and under.card is None:
        return Label(f"Pounce on the unknown card at {cell_name(view.kitty)}")
    if under and under.card == NINJA:
        return Label("Pounce on the Ninja, and catch it", {"caught": 1})
    found = card_name(under.card) if under and under.card else "gap"
    return Label(f"Pounce on the {found}, and let the Ninja escape", {"caught": 0})


def summary(cards: Cards, view: View, names: Sequence[str]) -> str:
    if view.active is None:
        lines = [f"The game is over: {progress(view)}."]
    else:
        goal = f"{HUNTS_TO_END} catches win, and {HUNTS_TO_END} escapes lose."
        lines = [f"{progress(view)}. {goal}", prompt(view, view.active, names)]
    if view.kitty is not None:
        lines += ["", *_field(view, view.kitty)]
    pool = view.field or of_copies({id: card.copies for id, card in cards.field.items()})
    lines += ["", f"The Ninja hides among {'' if view.field else 'ten of '}these: {counted(pool)}."]
    lines += [f"{card_name(id)}: {_EFFECTS[cards.field[id].effect]}" for id in dict.fromkeys(pool)]
    return "\n".join(lines)


def _field(view: View, kitty: int) -> Iterator[str]:
    ended = view.phase in ("lay_out", "over")
    yield f"The field{' as the last hunt left it' if ended else ''}, by columns from the left (? is unknown):"
    cells = [f"{_cell(card)}{' + Kitty' if cell == kitty else ''}" for cell, card in enumerate(view.grid)]
    for row in range(HEIGHT):
        yield f"Row {row + 1}: {' | '.join(cells[row * WIDTH : (row + 1) * WIDTH])}"
    if ended:
        return
    yield f"Kitty is at {cell_name(kitty)}, and the gap at {cell_name(view.grid.index(None))}."
    yield f"Her next steps, which then repeat: {', '.join(way or '?' for way in view.movement)}."
    if view.last_shifted is not None:
        yield f"The card slid last is at {cell_name(view.last_shifted)}."


def _cell(card: GridCard | None) -> str:
    if card is None:
        return "gap"
    if card.card is None:
        return "?"
    return card_name(card.card) if card.face_up else f"{card_name(card.card)} (face down)"
