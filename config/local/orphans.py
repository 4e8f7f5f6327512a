"""The record of running parts, by which a new supervisor ends those that a killed one left."""

import json
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress

import psutil

from config.local.folder import DataFolder

RECORD = "processes.json"
MARK = "TATAMI_SUPERVISOR"


def new_mark() -> str:
    """A value for MARK in each part's environment. Process ids are reused, and this is not."""
    return secrets.token_hex(16)


def record(folder: DataFolder, mark: str, pids: Mapping[str, int | None]) -> None:
    folder.write(RECORD, json.dumps({"mark": mark, "parts": pids}))


def forget(folder: DataFolder) -> None:
    (folder.path / RECORD).unlink(missing_ok=True)


def find(folder: DataFolder) -> list[psutil.Process]:
    """The processes that are in a recorded part's group and carry the recorded mark."""
    try:
        recorded = json.loads(folder.read(RECORD) or "")
    except ValueError:
        return []
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            in_group = os.getpgid(process.pid) in recorded["parts"].values()
            if in_group and process.environ().get(MARK) == recorded["mark"]:
                found.append(process)
    return found


def end(folder: DataFolder) -> int:
    """Kill and count them. Look again afterwards, since a web process replaces a child that dies."""
    ended: set[psutil.Process] = set()
    while found := set(find(folder)) - ended:
        for process in found:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(found, timeout=2)
        ended |= found
    forget(folder)
    return len(ended)
