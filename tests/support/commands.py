"""Runs `tatami` as a user would: in a process of its own, with no settings but those given."""

import subprocess

import psutil

from config.local.parts import tatami
from tests.support.environment import clean_environment


def run_tatami(*arguments, env=None, **options):
    environment = {**clean_environment(), **(env or {})}
    return subprocess.run(tatami(*arguments), env=environment, capture_output=True, text=True, **options)


def succeeds(*arguments, env=None, **options):
    done = run_tatami(*arguments, env=env, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def refused(*arguments, env=None):
    """The one-line complaint of a command that fails."""
    done = run_tatami(*arguments, env=env)
    assert done.returncode != 0, done.stdout
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
