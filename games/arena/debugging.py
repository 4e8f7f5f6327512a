"""One decision of a saved game, to be put to a bot again."""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from games.arena.host import seed_random
from games.engine.errors import Invalid
from games.engine.strict import parse_json
from games.record.fold import Replay
from games.record.verify import verify
from games.record.views import Lens, Reader


def decision_at(export: str | PathLike[str], version: int, history: bool = False) -> dict[str, Any]:
    """The match in an export's file, as the seat to act was given it at a version.

    It also seeds `random` as the arena did, so that the bot's next call repeats its decision.
    With `history` the match has its `events`, as under the arena's `--history`.
    """
    ruleset, [(ended, events, people), *_], _ = verify(parse_json(Path(export).read_bytes()))
    match = Replay(ended.id, events[0], ruleset).extend(events[1:version]).match
    if match.version != version or match.to_act is None:
        raise Invalid(f"No seat was to act at version {version}. The match ended at version {ended.version}.")
    account, moment = match.seats[match.to_act].account, events[version - 1].moment
    if account is None:
        raise Invalid(f"At version {version} the AI was to act, in seat {match.to_act}.")
    lens = Lens(match, ruleset, people, Reader(account))
    given: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(lens.match(match, moment, moment.at)))
    if history:
        given["events"] = msgspec.json.decode(msgspec.json.encode([*map(lens.event, events[:version])]))
    seed_random(given)
    return given
