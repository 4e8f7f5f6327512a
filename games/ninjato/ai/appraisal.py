"""The value of each legal action to the active seat: where it can expect to stand when its turn ends."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from games.engine.chance import SeededChance
from games.engine.piles import minus, minus_all, plus
from games.engine.steps import advance
from games.ninjato import actions, facts
from games.ninjato.actions import Action
from games.ninjato.ai import rewards
from games.ninjato.ai.dojo_plan import DojoPlan
from games.ninjato.ai.judge import Judge
from games.ninjato.ai.kit import Kit, cost
from games.ninjato.ai.raid_plan import Foresight, RaidPlan, Spot
from games.ninjato.ai.weights import Weights
from games.ninjato.attacks import technique
from games.ninjato.components import HOUSES, WORTH, Card
from games.ninjato.dojo import picks_for
from games.ninjato.payments import honors
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State, raid_of

Like = TypeVar("Like", bound=Action)
Values: TypeAlias = dict[Action, float]
Purchase: TypeAlias = actions.BribeEnvoy | actions.SpreadRumor

# A tile that changes nothing is better left alone.
_FUSS = 0.01

_NO_CHANCE = SeededChance("using a tile draws nothing", 0)

# Of many like actions only the most promising are weighed. The rest are ranked below those.
_ATTACKS_WEIGHED = 4
_SWAPS_WEIGHED = 4
_PAYMENTS_WEIGHED = 2


@dataclass(frozen=True)
class Style:
    weights: Weights
    rivalry: float
    foresight: Foresight


class Appraiser:
    def __init__(self, rules: NinjatoRules, style: Style) -> None:
        self.rules = rules
        self.judge = Judge(rules.box, style.weights, style.rivalry)
        self.foresight = style.foresight

    def ranking(self, state: State, legal: Sequence[Action]) -> list[tuple[Action, float]]:
        """The actions with their values, best first."""
        if state.phase == "place":
            values = self._placements(state, legal)
        elif state.phase in ("dojo", "discard"):
            values = self._picks(state, legal)
        elif state.raid:
            values = self._raid(state, legal)
        else:
            values = {action: rewards.value(self.rules, self.judge, state, action) for action in legal}
        # Equals keep the order of `legal`, even if their terms were added up in another order.
        return sorted([(action, values[action]) for action in legal], key=lambda pair: -round(pair[1], 9))

    def _after(self, state: State, fact: facts.Fact) -> float:
        return self.judge.value(self.rules.evolve(state, fact), state.seat)

    def _placements(self, state: State, legal: Sequence[Action]) -> Values:
        seat, player = state.seat, state.players[state.seat]
        picks = picks_for(len(player.hand))
        in_dojo = self.rules.evolve(state, facts.DojoVisited(seat, picks))
        placed = replace(state, players=in_dojo.players)
        idle = self.judge.value(placed, seat)
        plan = RaidPlan(self.judge, placed, self.foresight)
        spots = [
            Spot(number, house.plain, house.red, (), plan.foresight.guards + 1)
            for number, house in zip(HOUSES, state.houses, strict=True)
        ]
        values: Values = {}
        purchases: dict[tuple[type, str], list[Purchase]] = {}
        for action in legal:
            match action:
                case actions.RaidHouse(house, approach):
                    kit = plan.kit(player.hand, player.ready, player.used, approach)
                    values[action] = idle + plan.fight(spots[house], kit, state.houses[house].sentry or "", 0)
                case actions.VisitDojo():
                    cards = DojoPlan(self.judge, in_dojo).picks(player.hand, state.dojo, picks)
                    values[action] = self.judge.value(in_dojo, seat) + cards + _FUSS
                case actions.LearnSkill(skill, pay):
                    values[action] = self._after(state, facts.SkillLearned(seat, skill, pay))
                case actions.BribeEnvoy(card, _) | actions.SpreadRumor(card, _):
                    purchases.setdefault((type(action), card), []).append(action)
        for ways in purchases.values():
            values |= self._purchases(state, ways)
        return values

    def _purchases(self, state: State, ways: list[Purchase]) -> Values:
        box = self.rules.box
        bought: dict[Action, facts.EnvoyBribed | facts.RumorSpread] = {}
        for action in ways:
            if isinstance(action, actions.BribeEnvoy):
                honor = honors(box.envoys[action.envoy].cost)[action.pay]
                bought[action] = facts.EnvoyBribed(state.seat, action.envoy, action.pay, honor)
            else:
                honor = honors(box.rumors[action.rumor].cost)[action.pay]
                bought[action] = facts.RumorSpread(state.seat, action.rumor, action.pay, honor)
        # A treasure that is kept is likely to bring most of its worth later.
        waste = {
            action: 0.8 * sum([WORTH[treasure] for treasure in fact.pay]) - fact.honor
            for action, fact in bought.items()
        }
        return _weigh_best(waste, _PAYMENTS_WEIGHED, lambda action: self._after(state, bought[action]))

    def _picks(self, state: State, legal: Sequence[Action]) -> Values:
        now, plan = self.judge.value(state, state.seat), DojoPlan(self.judge, state)
        hand, row, left = state.players[state.seat].hand, state.dojo, state.picks_left
        values: Values = {}
        for action in legal:
            if isinstance(action, actions.TakeCard):
                values[action] = now + plan.picks(plus(hand, action.card), minus(row, action.card), left - 1)
            elif isinstance(action, actions.DiscardCard):
                values[action] = now + plan.picks(minus(hand, action.card), row, 0)
            else:
                values[action] = now + plan.draw(hand, row, left)
        return values

    def _raid(self, state: State, legal: Sequence[Action]) -> Values:
        raid, player, box = raid_of(state), state.players[state.seat], self.rules.box
        plan = RaidPlan(self.judge, state, self.foresight)
        spot, kit = self._position(plan, state)

        def attack_cost(attack: actions.Attack) -> float:
            return cost(raid.approach, spent(attack), self.judge.effects(attack.skills))

        def spent(attack: actions.Attack) -> tuple[Card, ...]:
            effects = map(box.effects.__getitem__, attack.skills)
            return technique(raid.approach, effects).spent(attack.card, attack.kickers)

        def attack_value(attack: actions.Attack) -> float:
            hand, ready = minus_all(player.hand, spent(attack)), minus_all(player.ready, attack.skills)
            left = plan.kit(hand, ready, player.used + attack.skills, raid.approach)
            return plan.fight(spot, left, raid.guard or "", raid.fighter + 1) - _FUSS * attack_cost(attack)

        def tile_value(action: Action) -> float:
            after = advance(self.rules, state, action, _NO_CHANCE).state
            new_spot, new_kit = self._position(plan, after)
            new_spot = spot if after.houses == state.houses else new_spot
            if state.phase == "keep":
                return plan.give_up(new_spot, new_kit) - _FUSS
            if raid.guard is None:
                return plan.choice(new_spot, new_kit) - _FUSS
            return plan.fight(new_spot, new_kit, raid.guard, raid.fighter) - _FUSS

        attacks, swaps = {}, {}
        values: Values = {}
        for action in legal:
            match action:
                case actions.Attack():
                    attacks[action] = attack_cost(action)
                case actions.SwapTreasure(give, take, _):
                    swaps[action] = float(WORTH[give] - WORTH[take])
                case actions.GiveUp():
                    values[action] = plan.give_up(spot, kit) - 5 * _FUSS
                case actions.Banzai():
                    values[action] = plan.banzai(spot, kit) - _FUSS
                case actions.Leave():
                    values[action] = plan.go_home(raid.loot, kit)
                case actions.KeepTreasure(treasure):
                    values[action] = plan.go_home((treasure,), kit)
                case actions.PlaceToken(clan, honor):
                    values[action] = plan.token(raid.house, clan, honor)
                case _:
                    values[action] = tile_value(action)
        values |= _weigh_best(attacks, _ATTACKS_WEIGHED * plan.foresight.attacks, attack_value)
        values |= _weigh_best(swaps, _SWAPS_WEIGHED, tile_value)
        now = self.judge.value(state, state.seat)
        return {action: now + gain for action, gain in values.items()}

    def _position(self, plan: RaidPlan, state: State) -> tuple[Spot, Kit]:
        raid, player = raid_of(state), state.players[state.seat]
        house = state.houses[raid.house]
        guards = plan.foresight.guards + (raid.guard is not None)
        spot = Spot(raid.house, house.plain, house.red, raid.loot, guards)
        return spot, plan.kit(player.hand, player.ready, player.used, raid.approach)


def _weigh_best(waste: Mapping[Like, float], count: int, weigh: Callable[[Like], float]) -> Values:
    """Weigh the least wasteful actions. Each other one is worth the worst of those, less its extra waste."""
    ordered = sorted(waste, key=waste.__getitem__)
    values: Values = {action: weigh(action) for action in ordered[:count]}
    if len(ordered) > count:
        floor = min(values.values()) + waste[ordered[count - 1]] - _FUSS
        values |= {action: floor - waste[action] for action in ordered[count:]}
    return values
