import os

import pytest

from config.local import orphans
from config.local.folder import DataFolder
from config.local.parts import Part
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def start():
    started = []

    def part(mark):
        started.append(Part("sleeper", ["sleep", "600"], {**os.environ, orphans.MARK: mark}))
        started[-1].start()
        return started[-1]

    yield part
    for each in started:
        each.kill()


def test_only_a_process_with_both_the_recorded_id_and_mark_is_ended(start, tmp_path):
    orphan, reused_id, unrecorded = start("ours"), start("another"), start("ours")
    folder = DataFolder(tmp_path)
    orphans.record(folder, "ours", {"web": orphan.pid, "quick": reused_id.pid, "search": None})
    assert orphans.end(folder) == 1
    wait_until(lambda: not orphan.alive())
    assert reused_id.alive()
    assert unrecorded.alive()


def test_a_damaged_record_ends_nothing(tmp_path):
    (tmp_path / orphans.RECORD).write_text('{"mark": "ou')
    assert orphans.end(DataFolder(tmp_path)) == 0
