"""The sensei, who teaches skills."""

from games.ninjato.actions import Action, LearnSkill
from games.ninjato.box import Box
from games.ninjato.draws import GameStep
from games.ninjato.facts import SkillLearned
from games.ninjato.state import Player, State
from games.ninjato.turns import end_turn


def lessons(box: Box, state: State, player: Player) -> list[Action]:
    skills = box.skills
    styles = [skills[tile].style for tile in player.ready + player.used]
    actions: list[Action] = []
    for tile in dict.fromkeys(state.sensei):
        skill = skills[tile]
        if skill.style in styles:
            actions.append(LearnSkill(tile, None))
        elif skill.cost == "any":
            actions += [LearnSkill(tile, card) for card in dict.fromkeys(player.hand)]
        elif skill.cost in player.hand:
            actions.append(LearnSkill(tile, skill.cost))
    return actions


def learn(box: Box, move: GameStep, action: LearnSkill) -> None:
    move.emit(SkillLearned(move.state.seat, action.skill, action.pay))
    end_turn(box, move)
