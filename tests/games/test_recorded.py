import pytest

from tests.games.histories import plain, replayed
from tests.games.recorded import RECORDED, digest


@pytest.mark.parametrize("record", RECORDED, ids=lambda record: f"{record['game']}-{record['seed']}")
def test_a_recorded_game_has_the_same_views_legal_actions_and_result(record):
    history = replayed(record)
    rules = history.rules
    for position, expected in zip(history.positions, record["digests"].split(), strict=True):
        state = position.state
        shown = plain(
            [rules.view(state, "all"), rules.view(state, rules.active(state)), rules.legal_actions(state)]
        )
        assert digest(*shown) == expected, f"after move {position.move}: {shown}"
    assert plain(rules.result(history.last.state)) == record["result"]
