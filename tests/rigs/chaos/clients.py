"""Players and spectators that retry as docs/resilient-clients.md says, and remember what they were told."""

import asyncio
import json
import random
import uuid
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import httpx

Json = dict[str, Any]

PAUSE_SECONDS = 0.2
REPEAT_CHANCE = 0.03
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


@dataclass
class Table:
    """One match, as its clients know it."""

    token: str
    id: str
    acknowledged: dict[int, Json] = field(default_factory=dict)
    streamed: list[Json] = field(default_factory=list)


class Clients:
    def __init__(self, http: httpx.AsyncClient, seed: int) -> None:
        self._http = http
        self._random = random.Random(seed)
        self.tables: list[Table] = []
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []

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
                if response.status_code < 500:
                    return response
                self._note_failure(response)
            self.counts["retries"] += 1
            await asyncio.sleep(PAUSE_SECONDS)

    async def expect(self, method: str, path: str, token: str = "", body: Json | None = None) -> Json:
        response = await self.ask(method, path, token, body)
        return dict(response.raise_for_status().json())

    async def play(self, settings: Json) -> None:
        """One match, from sign-up until it has ended and its stream has closed."""
        try:
            tokens = [await self._guest()]
            match = await self.expect("POST", "/matches", tokens[0], settings)
            self.tables.append(table := Table(tokens[0], match["id"]))
            if "open" in settings["seats"]:
                tokens.append(await self._guest())
                await self.expect("POST", f"/matches/{table.id}/join", tokens[1], {})
            hurried = "clock" in settings
            async with asyncio.TaskGroup() as group:
                group.create_task(self._watch(table))
                for token in tokens:
                    group.create_task(self._take_turns(table, token, hurried))
        except* httpx.HTTPStatusError as errors:
            for error in errors.exceptions:
                assert isinstance(error, httpx.HTTPStatusError)
                self.faults.append(f"{error.request.url.path} was refused: {error.response.text}")

    async def _guest(self) -> str:
        return str((await self.expect("POST", "/accounts", body={}))["token"])

    async def _take_turns(self, table: Table, token: str, hurried: bool) -> None:
        match = await self.expect("GET", f"/matches/{table.id}", token)
        while match["status"] == "running" and not (hurried and len(table.acknowledged) >= 12):
            if not match["legal_actions"]:
                match = await self.expect("GET", f"/matches/{table.id}/wait?timeout=10", token)
                continue
            if hurried and table.acknowledged and self._random.random() < 0.3:
                await asyncio.sleep(self._random.uniform(0.9, 1.2))  # to race the timeout
            match = await self._act(table, token, match, hurried)

    async def _act(self, table: Table, token: str, match: Json, hurried: bool) -> Json:
        path = f"/matches/{table.id}/actions"
        move = {"version": match["version"], "action": self._random.choice(match["legal_actions"])}
        response = await self.ask("POST", path, token, move)
        if response.status_code == 409 and hurried:
            self.counts["actions that lost to a timeout"] += 1
            return await self.expect("GET", f"/matches/{table.id}", token)
        response.raise_for_status()
        if (version := match["version"] + 1) in table.acknowledged:
            self.faults.append(f"{table.id}: two actions were acknowledged as version {version}")
        table.acknowledged[version] = move["action"]
        self.counts["acknowledged actions"] += 1
        if "Idempotent-Replayed" in response.headers:
            self.counts["answers lost to a kill, and replayed"] += 1
        if self._random.random() < REPEAT_CHANCE:
            self.counts["actions sent again on purpose"] += 1
            return await self.expect("POST", path, token, move)
        return dict(response.json())

    async def _watch(self, table: Table) -> None:
        """Follow the match as EventSource would, until the server says that there is no more."""
        last_id = "0"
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
                        if response.status_code < 500:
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
        if response.status_code != 503 or "Retry-After" not in response.headers:
            self.faults.append(
                f"{response.request.url.path} answered {response.status_code}: {response.text}"
            )
