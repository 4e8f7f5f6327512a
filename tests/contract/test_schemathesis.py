"""Generated requests, valid and not, against real matches: no 5xx, and no answer outside its schema."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from api.openapi.openapi import document
from tests.support.live import Remote
from tests.support.matches import SHORTEST, recorded
from tests.support.stack import Stack

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("TATAMI_CONTRACT_EXAMPLES", "12"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
OPERATIONS = [
    operation["operationId"] for methods in document()["paths"].values() for operation in methods.values()
]
OPERATIONS.remove("streamMyMatches")  # it never ends, so there is no body to check
ENDS_THE_TOKEN = ("logOut", "deleteMe", "updateMe")


class World:
    def __init__(self, stack):
        self.stack = stack
        self.schema = schemathesis.openapi.from_url(f"{stack.url}/openapi.json")
        self.ada = ada = Remote(stack.url)
        ada.call("PATCH", "/me", {"username": "ada", "password": "correct horse"})
        self.ended = [recorded(ada, record, visibility="public") for record in SHORTEST.values()]
        running = [recorded(ada, record, moves=9) for record in SHORTEST.values()]
        self.matches = [*self.ended, *running, ada.create(seats=["me", "open", "link"], rated=True)]
        self.bot = ada.post("/bots", {"username": "adabot"})["account"]["username"]
        self.webhook = ada.post("/webhooks", {"url": "http://127.0.0.1:9/"})["id"]

    def make_real(self, case, operation, draw):
        """Put things that exist in place of generated ones, which would nearly always be a 404."""
        path, real = case.operation.path, {}
        if "/matches/{id}" in path:
            match = self.ada.read(draw(st.sampled_from(self.ended if "stream" in path else self.matches)))
            real = {"id": match["id"]}
            if operation == "act" and match["legal_actions"]:
                case.body = {
                    "version": match["version"],
                    "action": draw(st.sampled_from(match["legal_actions"])),
                }
            if operation == "forkMatch":
                case.body = {"at": 3, "seats": ["me"] * len(match["seats"])}
        elif "{name}" in path:
            real = {"name": self.bot}
        elif "/editions/" in path:
            real = {"id": "standard-1"}
        elif "/webhooks/" in path:
            real = {"id": self.webhook}
        elif operation == "importMatch":
            case.body = self.ada.read(draw(st.sampled_from(self.ended)), "/export")
        elif operation == "uploadEdition":
            real, case.body = (
                {"game": "strawberry-ninja"},
                '[field]\nclover = { effect = "none", copies = 10 }',
            )
        case.path_parameters = {**(case.path_parameters or {}), **real}


@pytest.fixture(scope="module")
def world(databases, tmp_path_factory):
    # No worker runs, so no webhook is ever delivered.
    with databases.migrated() as url:
        stack = Stack(url, tmp_path_factory.mktemp("stack"), {"TATAMI_WEBHOOKS_ALLOW_PRIVATE": "1"})
        with stack.running(["web"]):
            yield World(stack)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_generated_requests(world, operation):
    found = world.schema.find_operation_by_id(operation)
    cases = found.as_strategy() | found.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(case=cases, real=st.sampled_from([True, True, False]), data=st.data())
    def check(case, real, data):
        if real:
            world.make_real(case, operation, data.draw)
        if operation == "waitForMatch":
            case.query = {**(case.query or {}), "timeout": 0}
        if operation == "createWebhook" and isinstance(case.body, dict) and "url" in case.body:
            case.body["url"] = "http://127.0.0.1:9/"  # a generated name must not even be looked up
        if operation == "createDevice" and isinstance(case.body, dict):
            subscription = case.body.get("subscription")
            if isinstance(subscription, dict) and "endpoint" in subscription:
                subscription["endpoint"] = "http://127.0.0.1:9/"
        caller = Remote(world.stack.url) if operation in ENDS_THE_TOKEN else world.ada
        case.call_and_validate(headers={"Authorization": f"Bearer {caller.token}"}, checks=CHECKS)

    check()
