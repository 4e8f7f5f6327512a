"""Inventing a true state from what one viewer knows."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from games.ninjato import ending, facts
from games.ninjato.box import Box
from games.ninjato.components import Card, PileName
from games.ninjato.state import House, Player, Raid, Scoring, State
from games.ninjato.view import NinjatoView


class Memory:
    """What the facts tell a viewer beyond its view."""

    def __init__(self, seats: int, seen: Iterable[facts.Fact]) -> None:
        self.cards: list[list[Card]] = [[] for _ in range(seats)]
        """By seat: cards that it took face up and must still hold."""
        self.rumors: list[list[str]] = [[] for _ in range(seats)]
        self.removed_tiles: list[str] = []
        for fact in seen:
            if isinstance(fact, facts.CardTaken):
                self.cards[fact.seat].append(fact.card)
            elif isinstance(fact, facts.Attacked):
                self._forget(fact.seat, fact.spent)
            elif isinstance(fact, facts.CardDiscarded):
                self._forget(fact.seat, (fact.card,))
            elif isinstance(fact, facts.SkillLearned):
                self._forget(fact.seat, (fact.pay,) if fact.pay else ())
            elif isinstance(fact, facts.RumorSpread | facts.RumorAwarded):
                self.rumors[fact.seat].append(fact.rumor)
            elif isinstance(fact, facts.SkillsOffered):
                self.removed_tiles += fact.removed

    def _forget(self, seat: int, cards: Iterable[Card]) -> None:
        for card in cards:
            if card in self.cards[seat]:
                self.cards[seat].remove(card)


def determinize(box: Box, view: NinjatoView, memory: Memory, rng: Random) -> State:
    shown, piles, raid, scoring = view.players, view.piles, view.raid, view.scoring

    def rest(name: PileName, *places: Iterable[Any]) -> bytes:
        deck = box.decks[name]
        return deck.minus(deck.full, [card for place in places for card in place if card in deck.kinds])

    def deal(name: PileName, pile: bytes, hands: Sequence[list[Any]], sizes: Iterable[int]) -> bytes:
        """Fill each hand to its size from the pile, and give what remains of the pile."""
        left = bytearray(pile)
        for hand, size in zip(hands, sizes, strict=True):
            while len(hand) < size:
                hand.append(box.decks[name].kinds[left.pop(rng.randrange(len(left)))])
        return bytes(left)

    def tiles_left(name: PileName, size: int) -> bytes:
        # A viewer who has not seen which tiles left the game knows only how many did.
        learned = [tile.id for player in shown for tile in player.skills]
        pile = rest(name, view.sensei, learned, memory.removed_tiles)
        return deal(name, pile, [[]], [len(pile) - size])

    hands = [list(known if p.hand is None else p.hand) for p, known in zip(shown, memory.cards, strict=True)]
    dojo_pile = rest("dojo", view.dojo, piles.dojo.discards, *hands)
    dojo_pile = deal("dojo", dojo_pile, hands, [player.hand_size for player in shown])

    rumors = [
        list(known if p.rumors is None else p.rumors) for p, known in zip(shown, memory.rumors, strict=True)
    ]
    rumors_pile = rest("rumors", view.pavilion, *rumors)
    rumors_pile = deal("rumors", rumors_pile, rumors, [player.rumor_count for player in shown])

    players = tuple(
        Player(
            honor=player.honor,
            shuriken=player.shuriken,
            hand=tuple(sorted(hands[seat])),
            treasures=player.treasures,
            ready=tuple(tile.id for tile in player.skills if tile.ready),
            used=tuple(tile.id for tile in player.skills if not tile.ready),
            envoys=player.envoys,
            rumors=tuple(sorted(rumors[seat])),
            elites=player.elites,
        )
        for seat, player in enumerate(shown)
    )
    loot = raid.loot if raid else ()
    # A guard faced with loot in hand was drawn; without, it is the sentry.
    drawn = [raid.guard] if raid and loot else []
    return State(
        phase=view.phase,
        seat=view.active or 0,
        players=players,
        raid=Raid(raid.house, raid.approach, raid.loot, raid.guard, raid.fighter) if raid else None,
        houses=tuple(
            House(house.clan, house.honor, house.sentry, house.plain, house.red) for house in view.houses
        ),
        round=view.round,
        order=view.order,
        dojo_stack=view.dojo_stack,
        picks_left=view.picks_left,
        dojo=view.dojo,
        sensei=view.sensei,
        palace=view.palace,
        pavilion=view.pavilion,
        dojo_pile=dojo_pile,
        treasures_pile=rest(
            "treasures",
            piles.treasures.discards,
            loot,
            *(house.plain + house.red for house in view.houses),
            *(player.treasures for player in shown),
        ),
        guards_pile=rest("guards", piles.guards.discards, drawn, (house.sentry for house in view.houses)),
        elites_pile=rest("elites", piles.elites.discards, drawn, *(player.elites for player in shown)),
        skills_pile=tiles_left("skills", piles.skills.size),
        disguises_pile=tiles_left("disguises", piles.disguises.size),
        envoys_pile=rest("envoys", view.palace, *(player.envoys for player in shown)),
        rumors_pile=rumors_pile,
        dojo_discards=box.decks["dojo"].plus(b"", piles.dojo.discards),
        treasures_discards=box.decks["treasures"].plus(b"", piles.treasures.discards),
        guards_discards=box.decks["guards"].plus(b"", piles.guards.discards),
        elites_discards=box.decks["elites"].plus(b"", piles.elites.discards),
        scoring=(
            Scoring(scoring.disguised, scoring.clan, scoring.place, scoring.took_honor) if scoring else None
        ),
        result=ending.result(box, players) if view.phase == "over" else None,
    )
