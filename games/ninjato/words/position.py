"""A position as a question, as a few words, and as a page to play from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from games.ninjato import clans, nouns
from games.ninjato.box import Box
from games.ninjato.components import CLANS, HAND_LIMIT, ROUNDS, SCORING_ROUNDS
from games.ninjato.nouns import CLAN_NAMES, counted
from games.ninjato.state import State
from games.ninjato.view import HouseView, NinjatoView, PlayerView, RaidView
from games.ninjato.words.cards import SKILL_TEXTS
from games.ninjato.words.labels import reward
from games.ninjato.words.reading import any_state, defence, mover, raid_in, to_beat


def progress(view: NinjatoView) -> str:
    honor = ", ".join([str(player.honor) for player in view.players])
    return (
        f"Final honor {honor}" if view.phase == "over" else f"Round {view.round} of {ROUNDS}, honor {honor}"
    )


def prompt(box: Box, view: NinjatoView, name: str) -> str:
    match view.phase:
        case "place":
            return f"{name} is to place a shuriken, and has {mover(view).shuriken} left this round."
        case "dojo":
            return f"{name} is to pick {counted(view.picks_left, 'card')} at the dojo."
        case "discard":
            return f"{name} is to discard down to {HAND_LIMIT} cards."
        case "fight":
            raid = raid_in(view)
            need = to_beat(raid.approach, defence(box, raid, raid.approach))
            return f"{name} is to fight in house {raid.house + 1} with {raid.approach} {need}, or give up."
        case "banzai":
            return f"{name} is to leave house {raid_in(view).house + 1} with the loot, or go on."
        case "keep":
            return f"{name} is to choose one treasure of the loot to keep."
        case "token":
            return f"{name} is to give house {raid_in(view).house + 1} to another clan."
        case "disguise":
            return f"{name} may disguise an envoy before the clans are scored."
        case "reward":
            return f"{name} is to choose a reward as {reward(view)[1]}."
        case "over":
            return "The game is over."
        case _:
            assert_never(view.phase)


def summary(box: Box, view: NinjatoView, names: Sequence[str]) -> str:
    state = any_state(box, view)
    if view.active is None:
        lines = ["The game is over, and honor is final."]
    else:
        lines = [f"Round {view.round} of {ROUNDS}. {prompt(box, view, names[view.active])}"]
    if view.raid:
        lines.append(_raid(box, view.raid))
    lines += ["", "Players, in turn order:"]
    lines += [f"- {names[seat]}: {_player(box, view, state, seat)}" for seat in view.order]
    lines.append("")
    lines += [f"House {number}: {_house(box, house)}" for number, house in enumerate(view.houses, 1)]
    if view.active is not None:
        lines += [_clans(box, state), "", *_offers(box, view, names), *_skill_texts(box, view)]
    return "\n".join(lines)


def _raid(box: Box, raid: RaidView) -> str:
    text = f"Raid by {raid.approach}. Loot: {_tally(raid.loot)}."
    if raid.guard is None:
        return text
    text += f" Facing {nouns.guard(box, raid.guard)}"
    if elite := box.elites.get(raid.guard):
        left = [f"strength over {one.strength} or stealth under {one.stealth}" for one in elite.fighters]
        text += f", worth {elite.honor} honor: {', then '.join(left[raid.fighter :])}"
    return f"{text}."


def _player(box: Box, view: NinjatoView, state: State, seat: int) -> str:
    player = view.players[seat]
    hand = f"{player.hand_size} hidden" if player.hand is None else " ".join(map(str, player.hand))
    tiles = [f"{nouns.skill(box, tile.id)}{'' if tile.ready else ' (used)'}" for tile in player.skills]
    styles = ", ".join(sorted({box.skills[tile.id].style for tile in player.skills}))
    elite_honor = sum(box.elites[elite].honor for elite in player.elites)
    holdings = {
        "Hand": hand or "empty",
        "Treasure": player.treasures and _tally(player.treasures),
        "Skills": tiles and f"{', '.join(tiles)}; styles {styles}",
        "Influence": ", ".join(_influence(box, state, seat)),
        "Elites": player.elites and f"{len(player.elites)}, worth {elite_honor}",
        "Rumors": player.rumor_count and _rumors(box, player),
    }
    held = " ".join(f"{name}: {text}." for name, text in holdings.items() if text)
    return f"{player.honor} honor, {player.shuriken} shuriken. {held}"


def _influence(box: Box, state: State, seat: int) -> Iterator[str]:
    masked = {box.envoys[envoy].clan for envoy in state.players[seat].envoys if box.envoys[envoy].mask}
    for clan in CLANS:
        for influence, oldest, holder in clans.standings(box, state, clan):
            if holder == seat:
                mask = ", a mask" if clan in masked else ""
                yield f"{CLAN_NAMES[clan]} {influence} (oldest {oldest}{mask})"


def _rumors(box: Box, player: PlayerView) -> str:
    if player.rumors is None:
        return f"{player.rumor_count} hidden"
    return _tally(box.rumors[rumor].kind for rumor in player.rumors)


def _house(box: Box, house: HouseView) -> str:
    parts = [f"{CLAN_NAMES[house.clan]} token {house.honor}"]
    if house.sentry:
        parts.append(f"sentry {box.guards[house.sentry].value}")
    if house.plain or not house.red:
        parts.append(_tally(house.plain, "empty"))
    if house.red:
        parts.append(f"red: {_tally(house.red)}")
    return f"{'; '.join(parts)}."


def _clans(box: Box, state: State) -> str:
    number = next(number for number in SCORING_ROUNDS if number >= state.round)
    worth = [f"{CLAN_NAMES[clan]} {clans.clan_honor(state, clan)}" for clan in box.scoring_order[number]]
    when = "being scored" if state.scoring else f"scored after round {number}"
    return f"Clans' honor, {when} in this order: {', '.join(worth)}."


def _offers(box: Box, view: NinjatoView, names: Sequence[str]) -> Iterator[str]:
    leader = f" {names[view.dojo_stack[0]]} came last, so stands to lead." if view.dojo_stack else ""
    yield f"Dojo: {' '.join(map(str, view.dojo)) or 'no card face up'}.{leader}"
    rows = {
        "Sensei": [
            f"{nouns.skill(box, tile)} ({box.skills[tile].style}) for {nouns.fee(box, tile)}"
            for tile in view.sensei
        ],
        "Palace": [
            f"{CLAN_NAMES[envoy.clan]} aged {envoy.age}{', masked,' if envoy.mask else ''} "
            f"for {nouns.cost(envoy.cost)}"
            for envoy in map(box.envoys.__getitem__, view.palace)
        ],
        "Pavilion": [
            f"{rumor.kind} for {nouns.cost(rumor.cost)}"
            for rumor in map(box.rumors.__getitem__, view.pavilion)
        ],
    }
    for place, row in rows.items():
        yield f"{place}: {'; '.join(row) or 'nothing'}."


def _skill_texts(box: Box, view: NinjatoView) -> Iterator[str]:
    """Of the tiles that the seat to act holds or could learn."""
    tiles = [*(tile.id for tile in mover(view).skills), *view.sensei]
    for effect in dict.fromkeys(box.effects[tile] for tile in tiles):
        yield f"{nouns.SKILL_NAMES[effect]}: {SKILL_TEXTS[effect]}"


def _tally(kinds: Iterable[str], nothing: str = "none") -> str:
    counts = Counter(kinds).items()
    return ", ".join(kind if count == 1 else f"{kind} x{count}" for kind, count in counts) or nothing
