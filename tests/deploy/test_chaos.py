import copy
import json
import subprocess

import pytest

from tests.rigs.chaos.audit import faults_in
from tests.rigs.chaos.clients import Table
from tests.rigs.composed import Composed
from tests.rigs.served import Served
from tests.support.environment import ROOT, program

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("stack", "server"), [("embedded", Served), ("compose", Composed)])
def test_a_short_run_kills_every_kind_of_process_and_loses_nothing(stack, server):
    if stack == "compose":
        program("nginx")
        program("redis-server", "valkey-server")
    arguments = ["--stack", stack, "--kills", str(len(server.victims)), "--matches", "6", "--json"]
    with subprocess.Popen([ROOT / "benchmarks/chaos", *arguments], stdout=subprocess.PIPE) as run:
        try:
            report = json.load(run.stdout)
        finally:
            run.terminate()
    assert report["faults"] == []
    assert report["kills"].keys() == set(server.victims)
    assert report["counts"]["acknowledged actions"] > 100
    assert report["counts"]["retries"] > 0


def event(version, kind, by=None, action=None):
    return {"version": version, "type": kind, "at": f"{version}", "seat": 0, "by": by, "action": action}


LOG = [
    event(1, "created"),
    event(2, "action", "player", {"type": "pass"}),
    event(3, "action", "ai", {"type": "pass"}),
    event(4, "finished"),
]


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda table, log: table.acknowledged.update({3: {"type": "pass"}}), "lost"),
        (lambda table, log: log[1].update(action={"type": "other"}), "lost"),
        (lambda table, log: log[2].update(by="player"), "doubled"),
        (lambda table, log: log.pop(2), "gap"),
        (lambda table, log: table.streamed.pop(), "stream"),
        (lambda table, log: table.streamed.insert(1, LOG[1]), "stream"),
        (lambda table, log: table.streamed.reverse(), "stream"),
        (lambda table, log: table.streamed[2].update(at="before a crash"), "stream"),
    ],
)
def test_the_audit_notices(damage, fault):
    table, log = Table("token", "id", {2: {"type": "pass"}}, copy.deepcopy(LOG)), copy.deepcopy(LOG)
    assert list(faults_in(table, "finished", log)) == []
    assert list(faults_in(table, "running", log)) == ["it is still running"]
    damage(table, log)
    assert any(fault in found for found in faults_in(table, "finished", log))
