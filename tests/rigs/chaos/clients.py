"""Players and spectators that retry as docs/clients.md says, and remember what they were told."""

import asyncio
import itertools
import json
import random
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import httpx

Json = dict[str, Any]

PAUSE_SECONDS = 0.2
REPEAT_CHANCE = 0.03
# Shared among the tables, since an address may sign up only so often.
ACCOUNTS = 8
IN_TIME_SECONDS = 1.5
"""A move is in time if it is sent so long before its deadline. Outages under a second are not given back."""
SHORT_CLOCK = {"move_seconds": 1, "bank_seconds": 0, "on_timeout": "autoplay"}

# The first is played by two accounts. Under a short clock, the player dawdles and then walks away.
TABLES: list[Json] = [
    {"game": "ninjato", "seats": ["me", "open"]},
    {"game": "strawberry-ninja", "seats": ["me", "ai:medium"]},
    {"game": "ninjato", "seats": ["me", "ai:easy"]},
    {"game": "ninjato", "seats": ["me", "ai:easy"], "clock": SHORT_CLOCK},
    {"game": "strawberry-ninja", "seats": ["me", "open"]},
    {"game": "strawberry-ninja", "seats": ["me", "me", "ai:hard"]},
]
# Their players think for a moment, and move with most of their time left.
PROMPT_TABLES: list[Json] = [
    {"game": "ninjato", "seats": ["me", "open"], "clock": {"move_seconds": 3, "on_timeout": "autoplay"}},
    {"game": "ninjato", "seats": ["me", "me"], "clock": {"move_seconds": 3, "on_timeout": "forfeit"}},
]


@dataclass
class Table:
    """One match, as its clients know it."""

    tokens: list[str]
    """The creator's, and then that of whoever joins."""
    id: str
    acknowledged: dict[int, Json] = field(default_factory=dict)
    streamed: list[Json] = field(default_factory=list)
    in_time: dict[int, str] = field(default_factory=dict)
    """The versions for which a move was sent in time, each with the server's latest trouble."""
    settings: Json = field(default_factory=dict)
    stored_at: dict[int, float] = field(default_factory=dict)
    """By when its creation, which is version 1, and each acknowledged action were stored."""
    waiting_since: float = 0
    """When a prompt player sent the move that has no verdict yet."""
    playing: "asyncio.Task[None] | None" = None

    @property
    def prompt(self) -> bool:
        return self.settings in PROMPT_TABLES


class Clients:
    def __init__(self, http: httpx.AsyncClient, seed: int) -> None:
        self._http = http
        self._random = random.Random(seed)
        self.tables: list[Table] = []
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []
        self.tokens: list[str] = []
        self.troubles = {0.0: "the start"}
        """By when each began."""
        self.longest_wait = 0.0
        """Of a prompt player for a verdict."""
        self.thinking = True
        self._own_delay = 0.0

    def trouble_at(self, when: float) -> str:
        return self.troubles[max(began for began in self.troubles if began <= when)]

    async def sign_up(self) -> None:
        self.tokens = [(await self.expect("POST", "/accounts", body={}))["token"] for _ in range(ACCOUNTS)]
        self._next_token = itertools.cycle(self.tokens)

    async def time_own_delays(self) -> None:
        """On a loaded machine this process is late too, which is not the server's doing."""
        while True:
            before = time.monotonic()
            await asyncio.sleep(0.05)
            self._own_delay += max(0.0, time.monotonic() - before - 0.06)

    async def ask(self, method: str, path: str, token: str = "", body: Json | None = None) -> httpx.Response:
        """Send the same request until the server gives a verdict on it."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if (method, path) == ("POST", "/matches"):
            headers["Idempotency-Key"] = uuid.uuid4().hex
        while True:
            try:
                response = await self._http.request(method, path, headers=headers, json=body)
            except httpx.TransportError:
                pass
            else:
                if not _is_passing(response):
                    return response
                self._note_failure(response)
            self.counts["retries"] += 1
            await asyncio.sleep(PAUSE_SECONDS)

    async def expect(self, method: str, path: str, token: str = "", body: Json | None = None) -> Json:
        response = await self.ask(method, path, token, body)
        return dict(response.raise_for_status().json())

    async def play(self, settings: Json) -> None:
        """One match, from its creation until it has ended and its stream has closed, or until a restore."""
        tokens = [next(self._next_token)]
        if "open" in settings["seats"]:
            tokens.append(self.tokens[self.tokens.index(tokens[0]) - 1])
        response = await self.ask("POST", "/matches", tokens[0], settings)
        if response.is_error:
            self.faults.append(f"a new match was refused: {response.text}")
            return
        table = Table(tokens, response.json()["id"], settings=settings, stored_at={1: time.time()})
        self.tables.append(table)
        table.playing = asyncio.create_task(self._sit_at(table))
        await asyncio.wait([table.playing])

    async def finish(self) -> None:
        await asyncio.gather(*(table.playing for table in self.tables if table.playing))

    def rewind(self, began: float, kept: dict[str, int]) -> None:
        """A backup that `began` then has been restored. Only what was stored later may be missing from it."""
        for table in list(self.tables):
            last = kept.get(table.id, 0)
            assert table.playing
            if table.playing.done() and last == len(table.streamed):
                continue
            for version in [v for v, at in table.stored_at.items() if v > last and at > began]:
                self.counts["actions undone by a restore"] += bool(table.acknowledged.pop(version, None))
                del table.stored_at[version]
            table.in_time = {version: met for version, met in table.in_time.items() if version <= last}
            del table.streamed[last:]
            table.playing.cancel()
            table.waiting_since = 0
            if table.stored_at:
                table.playing = asyncio.create_task(self._sit_at(table))
            else:
                self.tables.remove(table)

    async def _sit_at(self, table: Table) -> None:
        try:
            match = await self.expect("GET", f"/matches/{table.id}", table.tokens[0])
            if match["status"] == "open":
                await self.expect("POST", f"/matches/{table.id}/join", table.tokens[1], {})
            hurried = table.settings.get("clock") == SHORT_CLOCK
            async with asyncio.TaskGroup() as group:
                group.create_task(self._watch(table))
                for token in table.tokens:
                    group.create_task(self._take_turns(table, token, hurried))
        except* httpx.HTTPStatusError as errors:
            for error in errors.exceptions:
                assert isinstance(error, httpx.HTTPStatusError)
                self.faults.append(f"{error.request.url.path} was refused: {error.response.text}")

    async def _take_turns(self, table: Table, token: str, hurried: bool) -> None:
        match = await self.expect("GET", f"/matches/{table.id}", token)
        while match["status"] == "running" and not (hurried and len(table.acknowledged) >= 12):
            if not match["legal_actions"]:
                match = await self.expect("GET", f"/matches/{table.id}/wait?timeout=10", token)
                continue
            if hurried and table.acknowledged and self._random.random() < 0.3:
                await asyncio.sleep(self._random.uniform(0.9, 1.2))  # to race the timeout
            elif table.prompt and self.thinking:
                await asyncio.sleep(self._random.uniform(0.2, 0.4))
            match = await self._act(table, token, match, hurried)

    async def _act(self, table: Table, token: str, match: Json, hurried: bool) -> Json:
        path = f"/matches/{table.id}/actions"
        move = {"version": match["version"], "action": self._random.choice(match["legal_actions"])}
        sent, delay = time.time(), self._own_delay
        table.waiting_since = sent if table.prompt else 0
        response = await self.ask("POST", path, token, move)
        table.waiting_since = 0
        if table.prompt:
            self._note_timing(table, match, sent, self._own_delay - delay)
        if response.status_code == 409 and (hurried or table.prompt):
            self.counts["actions that lost to a timeout"] += 1
            return await self.expect("GET", f"/matches/{table.id}", token)
        response.raise_for_status()
        if (version := match["version"] + 1) in table.acknowledged:
            self.faults.append(f"{table.id}: two actions were acknowledged as version {version}")
        table.acknowledged[version], table.stored_at[version] = move["action"], time.time()
        self.counts["acknowledged actions"] += 1
        if "Idempotent-Replayed" in response.headers:
            self.counts["answers lost to a kill, and replayed"] += 1
        if self._random.random() < REPEAT_CHANCE:
            self.counts["actions sent again on purpose"] += 1
            return await self.expect("POST", path, token, move)
        return dict(response.json())

    def _note_timing(self, table: Table, match: Json, sent: float, own_delay: float) -> None:
        deadline, now = datetime.fromisoformat(match["deadline"]).timestamp(), time.time()
        self.longest_wait = max(self.longest_wait, now - sent)
        self.counts["prompt actions"] += 1
        if sent + own_delay + IN_TIME_SECONDS <= deadline:
            table.in_time[match["version"] + 1] = self.trouble_at(now)
            self.counts["prompt actions sent in time"] += 1
            self.counts["prompt actions sent in time, and held past their deadline"] += now > deadline

    async def _watch(self, table: Table) -> None:
        """Follow the match as EventSource would, until the server says that there is no more."""
        last_id = str(len(table.streamed))
        while True:
            try:
                headers = {"Last-Event-ID": last_id}
                async with self._http.stream(
                    "GET", f"/matches/{table.id}/stream", headers=headers
                ) as response:
                    if response.status_code == 204:
                        return
                    if response.status_code != 200:
                        await response.aread()
                        if not _is_passing(response):
                            response.raise_for_status()
                        self._note_failure(response)
                    else:
                        self.counts["streams opened"] += 1
                        fields: dict[str, str] = {}
                        async for line in response.aiter_lines():
                            name, _, value = line.partition(":")
                            fields[name] = value.removeprefix(" ")
                            if not line:
                                if fields.get("event") == "event":
                                    table.streamed.append(json.loads(fields["data"]))
                                last_id, fields = fields.get("id", last_id), {}
            except httpx.TransportError:
                pass
            await asyncio.sleep(PAUSE_SECONDS)

    def _note_failure(self, response: httpx.Response) -> None:
        if response.status_code not in {429, 503} or "Retry-After" not in response.headers:
            self.faults.append(
                f"{response.request.url.path} answered {response.status_code}: {response.text}"
            )


def _is_passing(response: httpx.Response) -> bool:
    """Whether this is a failure after which to try again."""
    return response.status_code >= 500 or response.status_code == 429
