"""The tiles that are used during a raid, apart from an attack: switch, swap and refresh."""

from games.ninjato.actions import Action, RefreshSkill, SwapTreasure, SwitchApproach
from games.ninjato.box import Box
from games.ninjato.components import WORTH, Approach, Effect
from games.ninjato.draws import GameStep
from games.ninjato.facts import ApproachSwitched, SkillRefreshed, TreasureSwapped
from games.ninjato.state import State, raid_of

SWITCH = SwitchApproach()
OTHER_APPROACH: dict[Approach, Approach] = {"strength": "stealth", "stealth": "strength"}


def uses(box: Box, state: State) -> list[Action]:
    player = state.players[state.seat]
    actions: list[Action] = []
    for tile in dict.fromkeys(player.ready):
        effect = box.effects[tile]
        if effect == "switch" and state.phase == "fight":
            actions.append(SWITCH)
        elif effect == "swap":
            actions += _swaps(state)
        elif effect == "refresh":
            for used in dict.fromkeys(player.used):
                if box.effects[used] not in ("refresh", "disguise"):
                    actions.append(RefreshSkill(used))
    return actions


def _swaps(state: State) -> list[Action]:
    raid = raid_of(state)
    house = state.houses[raid.house]
    return [
        SwapTreasure(give, take, red)
        for give in dict.fromkeys(raid.loot)
        for red, side in ((False, house.plain), (True, house.red))
        for take in dict.fromkeys(side)
        if take != give
    ]


def switch(box: Box, move: GameStep, action: SwitchApproach) -> None:
    state = move.state
    approach = OTHER_APPROACH[raid_of(state).approach]
    move.emit(ApproachSwitched(state.seat, _ready_tile(box, state, "switch"), approach))


def swap(box: Box, move: GameStep, action: SwapTreasure) -> None:
    state = move.state
    plain = state.houses[raid_of(state).house].plain
    reddened = max((*plain, action.give), key=WORTH.__getitem__) if action.red else None
    tile = _ready_tile(box, state, "swap")
    move.emit(TreasureSwapped(state.seat, tile, action.give, action.take, action.red, reddened))


def refresh(box: Box, move: GameStep, action: RefreshSkill) -> None:
    move.emit(SkillRefreshed(move.state.seat, _ready_tile(box, move.state, "refresh"), action.skill))


def _ready_tile(box: Box, state: State, effect: Effect) -> str:
    tile = box.first_with(effect, state.players[state.seat].ready)
    assert tile is not None
    return tile
