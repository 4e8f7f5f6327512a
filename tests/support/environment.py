"""Keeps the tests away from whatever the developer's shell points at, and finds optional programs."""

import os
import secrets
import shutil
from pathlib import Path

import pytest

from tests.rigs.served import clean_environment

ROOT = Path(__file__).resolve().parents[2]


def isolate():
    for name in os.environ.keys() - clean_environment().keys():
        del os.environ[name]
    os.environ.update(
        DATABASE_URL="postgresql://tatami@unset.invalid/tatami",
        # Wake-ups sent from the tests' own process reach no worker.
        CELERY_BROKER_URL="memory://",
        TATAMI_SECRET_KEY=secrets.token_hex(32),
        TATAMI_LOG_FORMAT="text",
    )


def unavailable(what):
    """Skip the test for want of something. CI counts that as a failure."""
    pytest.skip(f"needs {what}")


def find_program(*names):
    installed = [str(ROOT / ".tools" / tool / "bin") for tool in ("", "compose", "go", "kotlin")]
    path = os.pathsep.join([os.environ.get("PATH", ""), *installed, "/usr/sbin"])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def program(*names):
    """The path of the first of these programs that is installed."""
    return find_program(*names) or unavailable(" or ".join(names))
