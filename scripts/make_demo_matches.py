"""Play the demo matches of `seeds/matches/` anew, with the AI at its best.

.venv/bin/python scripts/make_demo_matches.py
"""

import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from games.ai.turn import choose, situation
from games.catalog import GAMES
from games.engine.editions import STANDARD, bundled
from games.engine.game import Level
from games.record import moves, seating
from games.record.draft import Draft
from games.record.events import Created
from games.record.export import Export, Log, export
from games.record.moments import Moment
from games.record.ruleset import ruleset_of
from games.record.settings import Place

FOLDER = Path(__file__).parent.parent / "seeds" / "matches"
DEMOS: list[tuple[str, list[Level], dict[str, Any]]] = [
    ("strawberry-ninja", ["hard"], {}),
    ("strawberry-ninja", ["hard", "hard"], {"difficult": True}),
    ("strawberry-ninja", ["hard", "medium", "hard"], {}),
    ("ninjato", ["hard", "medium", "hard", "medium"], {}),
    ("ninjato", ["hard", "medium"], {}),
    ("ninjato", ["hard", "hard"], {}),
]


def play(name: str, game_id: str, levels: list[Level], options: dict[str, Any]) -> Export:
    game = GAMES[game_id]
    ruleset = ruleset_of(bundled(game)[STANDARD], game.rules_version)
    created = Created(
        game=game_id,
        edition=STANDARD,
        edition_hash=ruleset.edition.hash,
        rules_version=ruleset.version,
        options=ruleset.check(len(levels), options),
        places=tuple(Place(level=level) for level in levels),
        clock=None,
        visibility="public",
        rated=False,
        seed=name,
        seed_chosen=True,
        origin="created",
        creator=None,
    )
    now = datetime.now(UTC).replace(microsecond=0)
    draft = Draft.new(hashlib.sha256(name.encode()).hexdigest()[:20], created, ruleset, Moment(now))
    seating.start_if_full(draft)

    def facts() -> list[Any]:
        return [fact for event in draft.events for fact in event.facts]

    while level := draft.match.ai_level:
        position = draft.match.playing()
        known = situation(ruleset.rules, position.state, facts, name, position.moves + 1)
        moves.act(draft, choose(game, level, known), "ai")
    return export(ruleset, [Log(draft.match, draft.events, {})])


if __name__ == "__main__":
    for number, (game_id, levels, options) in enumerate(DEMOS, 1):
        name = f"demo-{number}-{game_id}"
        document = play(name, game_id, levels, options)
        (FOLDER / f"{name}.json").write_bytes(msgspec.json.encode(document) + b"\n")
        print(name, document.result)
