import copy
import json
import os
import subprocess
import sys

import pytest

from tests.rigs.chaos.audit import faults_in
from tests.rigs.chaos.clients import Table
from tests.rigs.composed import Composed
from tests.rigs.served import Served
from tests.support.environment import ROOT, program

pytestmark = pytest.mark.slow


def run_each_once(stack, troubles, matches):
    arguments = [f"--stack={stack}", f"--count={len(troubles)}", f"--matches={matches}", "--only", *troubles]
    with subprocess.Popen([ROOT / "benchmarks/chaos", "--json", *arguments], stdout=subprocess.PIPE) as run:
        try:
            report = json.load(run.stdout)
        finally:
            run.terminate()
    assert report["faults"] == []
    assert report["troubles"].keys() == set(troubles)
    assert report["counts"]["acknowledged actions"] > 100
    assert report["counts"]["retries"] > 0
    return report["counts"]


@pytest.mark.parametrize(("stack", "server"), [("embedded", Served), ("compose", Composed)])
def test_a_short_run_kills_every_kind_of_process_and_loses_nothing(stack, server):
    if stack == "compose":
        program("nginx")
        program("redis-server", "valkey-server")
    run_each_once(stack, sorted(set(server.victims)), matches=6)


def test_a_short_run_stalls_the_server_and_times_nobody_out():
    stalls = ["frozen-web", "partition", "failover", "event-flood"]
    # Only root can mount a file system that is small enough to fill.
    stalls += ["death-on-full-disk"] if sys.platform == "linux" and os.geteuid() == 0 else []
    assert run_each_once("hosted", stalls, matches=3)["prompt actions sent in time"] > 0


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="network namespaces need root")
def test_a_short_run_on_the_cluster_times_nobody_out():
    troubles = ["switchover", "cut-off-app", "clock-ahead", "proxy-down", "restore"]
    counts = run_each_once("cluster", troubles, matches=2)
    assert counts["prompt actions sent in time"] > 0
    assert counts["actions undone by a restore"] > 0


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
    table, log = Table(["token"], "id", {2: {"type": "pass"}}, copy.deepcopy(LOG)), copy.deepcopy(LOG)
    assert list(faults_in(table, "finished", log)) == []
    assert list(faults_in(table, "running", log)) == ["it is still running"]
    damage(table, log)
    assert any(fault in found for found in faults_in(table, "finished", log))


@pytest.mark.parametrize(
    "timeout", [{"by": "timeout"}, {"type": "forfeited"}, {"type": "aborted", "reason": "timed_out"}]
)
def test_a_timeout_is_a_fault_only_if_the_move_was_sent_in_time(timeout):
    log = [*LOG[:2], LOG[2] | timeout, LOG[3]]
    table = Table(["token"], "id", {2: {"type": "pass"}}, log, in_time={2: "the start"})
    assert list(faults_in(table, "finished", log)) == []
    table.in_time[3] = "failover"
    assert list(faults_in(table, "finished", log)) == [
        "timed out: version 3 was sent in time, and met failover"
    ]
