"""An upgrade as the manual gives it: today's `scripts/serve`, on a data folder that a release left."""

import json
import tarfile
from pathlib import Path

import pytest

from games.record.verify import verify
from tests.formats.scene import PASSWORD, finish
from tests.formats.seen import assert_still_seen
from tests.rigs.served import Served
from tests.support.commands import succeeds
from tests.support.environment import ROOT, clean_environment
from tests.support.live import Remote
from tests.support.matches import exported
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow

ARCHIVES = sorted(Path(__file__).parent.glob("*/data-folder.tar.xz"))


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.parent.name)
def test_it_opens_whole_and_its_matches_play_on(archive, tmp_path):
    with tarfile.open(archive) as packed:
        packed.extractall(tmp_path, filter="tar")
    kept = json.loads((tmp_path / "seen.json").read_text())

    with Served(tmp_path, clean_environment(), [str(ROOT / "scripts/serve")], cwd=tmp_path) as served:
        ada, ben = Remote(served.url, sign_up=False), Remote(served.url, sign_up=False)
        ada.token = kept["token"]
        ben.token = ben.post("/login", {"username": "ben", "password": PASSWORD})["token"]
        ada.id, ben.id = ada.get("/me")["id"], ben.get("/me")["id"]
        assert_still_seen(ada, kept["seen"])
        succeeds("rebuild", "--check", "--data", served.folder.path)

        running = ada.all("/matches?mine=true&status=running")
        assert {match["game"] for match in running} == {"ninjato", "strawberry-ninja"}
        for match in running:
            assert finish(match, ada, ben)["result"]["reason"] == "completed"
            verify(exported(ada, match))
        [table] = ada.all("/matches?mine=true&status=open")
        assert ben.do(table, "join", {"invite": ada.read(table)["invite"]})["status"] == "running"

        # One rated match from each side of the upgrade.
        assert len(ben.all("/players/ben/ratings/ninjato")) == 2
        wait_until(lambda: ben.get("/players/ben/stats?game=ninjato")["matches"] == 2, what="statistics")
    assert "Traceback" not in served.log.read_text()
