import errno
import os
import sys

from config.local import orphans
from config.local.folder import DataFolder
from config.local.parts import Part
from config.local.supervisor import Supervisor
from tests.support.stack import wait_until


def test_a_part_that_dies_while_the_disk_is_full_is_started_and_later_recorded(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    folder = DataFolder(tmp_path)
    part = Part("sleeper", [sys.executable, "-c", "import time; time.sleep(600)"], {})
    with Supervisor(folder, None).running() as supervisor:
        supervisor.start(part)
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            part.kill()
            wait_until(lambda: supervisor.tick() or part.alive())
            assert orphans.find(folder) == []
        supervisor.tick()
        assert [process.pid for process in orphans.find(folder)] == [part.pid]
