"""Ninjato behind the engine's protocol: which module answers for each phase and action."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from games.engine.breakdown import Breakdown, Finish
from games.engine.rules import Result, Rules, Viewer
from games.engine.texts import CardText, Label
from games.ninjato import actions, clans, court, dojo, narration, raid, raid_skills, secrecy, sensei, set_up
from games.ninjato.actions import Action
from games.ninjato.box import Box
from games.ninjato.breakdown import breakdown
from games.ninjato.components import Phase
from games.ninjato.determinize import Memory, determinize
from games.ninjato.draws import GameStep
from games.ninjato.edition import NinjatoEdition, NinjatoOptions
from games.ninjato.evolve import CHANGES
from games.ninjato.facts import Fact
from games.ninjato.state import State
from games.ninjato.view import NinjatoView, view
from games.ninjato.words import cards, labels, position


def _placements(box: Box, state: State) -> Sequence[Action]:
    player = state.players[state.seat]
    choices = raid.entries(state)
    choices.append(dojo.VISIT)
    if state.sensei:
        choices += sensei.lessons(box, state, player)
    if player.treasures:
        choices += court.purchases(box, state, player)
    return choices


_CHOICES: dict[Phase, Callable[[Box, State], Sequence[Action]]] = {
    "place": _placements,
    "dojo": dojo.picks,
    "discard": dojo.discards,
    "fight": raid.fight_choices,
    "banzai": raid.banzai_choices,
    "keep": raid.keep_choices,
    "token": raid.token_choices,
    "disguise": clans.disguise_choices,
    "reward": clans.reward_choices,
    "over": lambda box, state: (),
}

_RESOLUTIONS: dict[type, Callable[[Box, GameStep, Any], None]] = {
    actions.VisitDojo: dojo.visit,
    actions.TakeCard: dojo.take_card,
    actions.DrawCard: dojo.draw_card,
    actions.DiscardCard: dojo.discard_card,
    actions.LearnSkill: sensei.learn,
    actions.BribeEnvoy: court.bribe,
    actions.SpreadRumor: court.spread,
    actions.RaidHouse: raid.enter,
    actions.Attack: raid.attack,
    actions.GiveUp: raid.give_up,
    actions.Banzai: raid.banzai,
    actions.Leave: raid.leave,
    actions.KeepTreasure: raid.keep,
    actions.PlaceToken: raid.place_token,
    actions.SwitchApproach: raid_skills.switch,
    actions.SwapTreasure: raid_skills.swap,
    actions.RefreshSkill: raid_skills.refresh,
    actions.Disguise: clans.disguise,
    actions.Pass: clans.pass_disguise,
    actions.TakeHonor: clans.take_honor,
    actions.TakeRumor: clans.take_rumor,
}


class NinjatoRules(Rules[State, Action, Fact, NinjatoView]):
    def __init__(self, edition: NinjatoEdition, version: int) -> None:
        self.box = Box(edition)
        self.version = version

    def check_options(self, options: NinjatoOptions) -> None:
        """There are none, so the type has said it all."""

    def initial(self, seats: int, options: NinjatoOptions) -> State:
        return set_up.initial(self.box, seats)

    def set_up(self, step: GameStep) -> None:
        set_up.set_up(self.box, step)

    def legal_actions(self, state: State) -> Sequence[Action]:
        return _CHOICES[state.phase](self.box, state)

    def decide(self, step: GameStep, action: Action) -> None:
        _RESOLUTIONS[type(action)](self.box, step, action)

    def evolve(self, state: State, fact: Fact) -> State:
        return CHANGES[type(fact)](self.box, state, fact)

    def active(self, state: State) -> int | None:
        return None if state.phase == "over" else state.seat

    def result(self, state: State) -> Result | None:
        return state.result

    def view(self, state: State, viewer: Viewer) -> NinjatoView:
        return view(self.box, state, viewer)

    def redact(self, fact: Fact, viewer: Viewer) -> Fact:
        return secrecy.redact(fact, viewer)

    def reveals(self, fact: Fact) -> bool:
        return secrecy.reveals(fact)

    def describe(self, fact: Fact, names: Sequence[str]) -> str:
        return narration.describe(self.box, fact, names)

    def determinize(self, view: NinjatoView, seen: Sequence[Fact], rng: Random) -> State:
        return determinize(self.box, view, Memory(len(view.players), seen), rng)

    def canonical(self, action: Action) -> Action:
        if isinstance(action, actions.Attack):
            return replace(action, skills=tuple(sorted(action.skills)))
        if isinstance(action, actions.BribeEnvoy | actions.SpreadRumor):
            return replace(action, pay=tuple(sorted(action.pay)))
        return action

    def breakdown(self, finish: Finish) -> Breakdown | None:
        return breakdown(finish)

    def label_action(self, view: NinjatoView, action: Action) -> Label:
        return labels.label(self.box, view, action)

    def prompt_text(self, view: NinjatoView, seat: int, names: Sequence[str]) -> str:
        return position.prompt(self.box, view, names[seat])

    def summary_text(self, view: NinjatoView, names: Sequence[str]) -> str:
        return position.summary(self.box, view, names)

    def progress_text(self, view: NinjatoView) -> str:
        return position.progress(view)

    def card_texts(self) -> Sequence[CardText]:
        return cards.texts(self.box)
