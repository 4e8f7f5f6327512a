"""Real servers for tests: web, workers and sweeper as processes, on a database of their own."""

import os
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from config.local import parts
from config.local.ports import LOOPBACK, free_port
from tests.support.environment import clean_environment

EVERYTHING = ("web", "quick", "search", "webhooks", "sweeper")


def wait_until(condition, seconds=60, what="the condition"):
    """Poll until `condition()` is true, and return its value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def answers(url):
    try:
        return httpx.get(url, timeout=5, trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


class Stack:
    """Parts are named as in EVERYTHING. Nothing restarts one unless the test does."""

    def __init__(self, database_url, folder, env=None, web_workers=1):
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.api = f"{self.url}/api/v1"
        self.env = {
            **clean_environment(),
            "DATABASE_URL": database_url,
            "TATAMI_SECRET_KEY": os.environ["TATAMI_SECRET_KEY"],
            "TATAMI_RATE_LIMITS": "off",
            **(env or {}),
        }
        self._folder = folder
        self._files = ExitStack()
        self.parts = {}
        for name, command in parts.server_commands(LOOPBACK, self.port, web_workers).items():
            self.add(name, command)

    def add(self, name, command):
        """Define one more part, such as a second web or sweeper, for `start`."""
        log = self._files.enter_context((self._folder / f"{name}.log").open("a"))
        self.parts[name] = parts.Part(name, command, self.env, log)

    def start(self, *names):
        for name in names:
            self.parts[name].start()
        if "web" in names:
            self.wait_for("/healthz")

    def wait_for(self, path):
        def answered():
            for name, part in self.parts.items():
                assert not part.process or part.alive(), f"{name} exited:\n{self.log(name)}"
            return answers(self.url + path)

        wait_until(answered, what=f"{path}; the logs are in {self._folder}")

    def pid(self, name):
        return self.parts[name].pid

    def kill(self, *names):
        """SIGKILL."""
        for name in names:
            self.parts[name].kill()

    def stop(self, *names):
        """SIGTERM, and wait."""
        parts.stop(self.parts[name] for name in names)

    def restart(self, *names):
        self.kill(*names)
        self.start(*names)

    def log(self, name):
        return (self._folder / f"{name}.log").read_text()

    @contextmanager
    def running(self, names=EVERYTHING):
        with self._files:
            try:
                self.start(*names)
                if {"web", "quick", "sweeper"} <= set(names):
                    self.wait_for("/readyz")
                yield self
            finally:
                self.kill(*self.parts)


@contextmanager
def _stacks(databases, tmp_path_factory):
    with ExitStack() as cleanup:

        def start(env=None, parts=EVERYTHING, database_url=None, web_workers=1):
            url = database_url or cleanup.enter_context(databases.migrated())
            stack = Stack(url, tmp_path_factory.mktemp("stack"), env, web_workers)
            return cleanup.enter_context(stack.running(parts))

        yield start


@pytest.fixture
def start_stack(databases, tmp_path_factory):
    """`start_stack(env={...}, parts=[...], database_url=...)` gives a running Stack of this test's own."""
    with _stacks(databases, tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="session")
def server(databases, tmp_path_factory):
    """One Stack for all tests that neither stop its parts nor need it empty."""
    with _stacks(databases, tmp_path_factory) as start:
        yield start()
