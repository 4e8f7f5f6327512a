"""Auction: three lots are sold by sealed bids."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.engine.game import Game
from games.engine.rules import Result, Rules, Step, Viewer
from games.engine.texts import Label

LOTS, ROUNDS, COINS = (1, 2, 3, 4, 5, 6), 3, 8


class State(Struct, frozen=True):
    unsold: tuple[int, ...]
    coins: tuple[int, ...]
    points: tuple[int, ...]
    lot: int | None = None
    bids: tuple[int | None, ...] = ()


class Bid(Struct, frozen=True, tag="bid", forbid_unknown_fields=True):
    coins: int | None


class LotDrawn(Struct, frozen=True, tag="lot_drawn"):
    lot: int


class BidSealed(Struct, frozen=True, tag="bid_sealed"):
    seat: int
    coins: int | None


class BidsOpened(Struct, frozen=True, tag="bids_opened"):
    bids: tuple[int, ...]
    buyer: int | None


Fact = LotDrawn | BidSealed | BidsOpened


class AuctionRules(Rules[State, Bid, Fact, State]):
    def initial(self, seats: int, options: object) -> State:
        return State(unsold=LOTS, coins=(COINS,) * seats, points=(0,) * seats)

    def set_up(self, step: Step[State, Fact]) -> None:
        self.draw_lot(step)

    def draw_lot(self, step: Step[State, Fact]) -> None:
        unsold = step.state.unsold
        step.emit(LotDrawn(unsold[step.chance.pick("lots", len(unsold))]))

    def active(self, state: State) -> int | None:
        return None if state.lot is None else len(state.bids)

    def legal_actions(self, state: State) -> list[Bid]:
        seat = self.active(state)
        return [] if seat is None else [Bid(coins) for coins in range(state.coins[seat] + 1)]

    def decide(self, step: Step[State, Fact], action: Bid) -> None:
        step.emit(BidSealed(len(step.state.bids), action.coins))
        if len(step.state.bids) == len(step.state.coins):
            bids = tuple(bid or 0 for bid in step.state.bids)
            step.emit(BidsOpened(bids, bids.index(max(bids)) if bids.count(max(bids)) == 1 else None))
            if len(LOTS) - len(step.state.unsold) < ROUNDS:
                self.draw_lot(step)

    def evolve(self, state: State, fact: Fact) -> State:
        match fact:
            case LotDrawn(lot):
                return replace(state, lot=lot, unsold=tuple(n for n in state.unsold if n != lot))
            case BidSealed(_, bid):
                return replace(state, bids=(*state.bids, bid))
            case BidsOpened(bids, buyer):
                coins, points = list(state.coins), list(state.points)
                if buyer is not None:
                    coins[buyer] -= bids[buyer]
                    points[buyer] += state.lot or 0
                return State(state.unsold, tuple(coins), tuple(points))

    def result(self, state: State) -> Result | None:
        if state.lot is not None:
            return None
        ranks = tuple(1 + sum(other > own for other in state.points) for own in state.points)
        return Result(state.points, ranks, tuple(seat for seat, rank in enumerate(ranks) if rank == 1))

    def view(self, state: State, viewer: Viewer) -> State:
        bids = tuple(bid if viewer in (seat, "all") else None for seat, bid in enumerate(state.bids))
        return replace(state, bids=bids)

    def redact(self, fact: Fact, viewer: Viewer) -> Fact:
        secret = isinstance(fact, BidSealed) and viewer not in (fact.seat, "all")
        return replace(fact, coins=None) if secret else fact

    def redact_action(self, action: Bid, seat: int, viewer: Viewer) -> Bid:
        return action if viewer in (seat, "all") else Bid(None)

    def determinize(self, view: State, seen: Sequence[Fact], rng: Random) -> State:
        bids = (rng.randint(0, view.coins[n]) if bid is None else bid for n, bid in enumerate(view.bids))
        return replace(view, bids=tuple(bids))

    def label_action(self, view: State, action: Bid) -> Label:
        return Label(f"Bid {action.coins}")

    def summary_text(self, view: State, names: Sequence[str]) -> str:
        lines = ["The sale is over." if view.lot is None else f"For sale: a lot worth {view.lot}."]
        for seat, name in enumerate(names):
            lines.append(f"{name}: points {view.points[seat]}, coins {view.coins[seat]}.")
        return "\n".join(lines)

    def describe(self, fact: Fact, names: Sequence[str]) -> str:
        match fact:
            case LotDrawn(lot):
                return f"A lot worth {lot} is for sale."
            case BidSealed(seat, coins):
                return f"{names[seat]} seals a bid{'' if coins is None else f' of {coins}'}."
            case BidsOpened(bids, buyer):
                sale = "Nobody buys" if buyer is None else f"{names[buyer]} buys"
                return f"The bids are {', '.join(map(str, bids))}. {sale} the lot."


AUCTION = Game(
    id="auction",
    name="Auction",
    summary="Bid in secret for three lots. The one highest bid pays and takes the lot. Most points wins.",
    max_seats=6,
    state_type=State,
    action_type=Bid,
    fact_type=Fact,
    rules=AuctionRules,
)
