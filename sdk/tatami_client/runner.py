"""Running a bot. One thread reads the account's stream, one keeps the books, and a few take turns."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeAlias

from tatami_client.client import Client
from tatami_client.errors import TatamiError
from tatami_client.seeker import Errand, Seeker
from tatami_client.shapes import Action, Challenge, Match, QueueRequest

logger = logging.getLogger("tatami_client")

Decide: TypeAlias = Callable[[Match], Action]
Accept: TypeAlias = bool | Callable[[Match], bool]

_OVERTAKEN = {"stale_version", "not_your_turn", "match_not_running", "match_not_open", "seat_taken"}
_FATAL = {"unauthenticated", "insufficient_scope", "account_suspended"}
_LONGEST_PAUSE = 60


@dataclass
class _Table:
    """A match that has not ended, as last seen."""

    match: Match
    busy: bool = False
    joining: bool = False
    doubtful: bool = False
    pause: float = 0
    resume_at: float = 0


class Runner:
    """Plays every match of one account with `decide`. `run`, the function, describes the arguments."""

    def __init__(
        self,
        decide: Decide,
        *,
        url: str | None = None,
        token: str | None = None,
        accept: Accept = True,
        challenge: Challenge | None = None,
        queue: QueueRequest | None = None,
        matches: int | None = None,
        at_once: int = 50,
        threads: int = 8,
        on_end: Callable[[Match], object] | None = None,
    ) -> None:
        for name, count in (("matches", matches), ("at_once", at_once), ("threads", threads)):
            if count is not None and count < 1:
                raise ValueError(f"`{name}` must be at least 1, not {count}.")
        self._client = Client(url, token, patience=None)
        if not self._client.token:
            raise ValueError("A bot needs a token: set TATAMI_TOKEN, or pass one.")
        self._decide, self._accept, self._on_end = decide, accept, on_end
        self._wanted, self._at_once = matches, at_once
        self._seeker = Seeker(self._client, challenge, queue)
        self._turns = ThreadPoolExecutor(threads, "tatami-turn")
        # Its own thread, so that a rate limit on new matches holds up no move.
        self._errands = ThreadPoolExecutor(1, "tatami-seek")
        # Other threads only post to the inbox, so what follows needs no lock.
        self._inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._tables: dict[str, _Table] = {}
        self._lately_ended: deque[str] = deque(maxlen=1000)
        self._results: list[Match] = []
        self._account = ""
        self._ready = self._seeking = self._stopped = False

    def run(self) -> list[Match]:
        """Play until `matches` have ended, and return them; or until `stop`."""
        try:
            account = self._client.me()
            self._account = account["id"]
            logger.info("Playing as %s.", account["username"])
            threading.Thread(target=self._listen, name="tatami-stream", daemon=True).start()
            while not self._stopped and not self._is_done():
                self._dispatch()
                with suppress(Empty):
                    self._inbox.get(timeout=0.25)()
                while not self._inbox.empty():
                    self._inbox.get()()
        except TatamiError:
            if not self._stopped:
                raise
        finally:
            self.stop()
            self._turns.shutdown(wait=False, cancel_futures=True)
            self._errands.shutdown()
            with Client(self._client.url, self._client.token, patience=0) as client:
                self._seeker.withdraw(client)
        return self._results

    def stop(self) -> None:
        """Make `run` return, from any thread. The matches go on, and a later run takes them up."""
        self._stopped = True
        self._client.close()

    def _listen(self) -> None:
        try:
            for name, data in self._client.updates():
                if name == "match":
                    self._inbox.put(partial(self._see, data))
                elif name == "ready":
                    self._inbox.put(self._connected)
        except Exception as error:
            self._inbox.put(partial(self._fail, error))

    def _fail(self, error: BaseException) -> None:
        if not self._stopped:
            raise error

    def _connected(self) -> None:
        # A new stream does not mention a match that ended while there was none.
        for table in self._tables.values():
            table.doubtful = self._ready
        self._ready = True

    def _see(self, match: Match) -> None:
        """Take note of a match. The stream and the answers to moves overtake each other."""
        table = self._tables.get(match["id"])
        if table is None:
            if match["id"] in self._lately_ended:
                return
            table = self._tables[match["id"]] = _Table(match)
            if match["origin"] == "queue":
                self._seeker.paired()
        elif match["version"] > table.match["version"]:
            table.match, table.pause, table.resume_at = match, 0, 0
        if match["ended_at"]:
            self._end(match)

    def _end(self, match: Match) -> None:
        del self._tables[match["id"]]
        self._lately_ended.append(match["id"])
        if not match["your_seats"]:
            return
        logger.info("Match %s %s.", match["id"], _outcome(match))
        if match["status"] == "aborted":
            self._seeker.aborted()
        if self._wanted is not None:
            self._results.append(match)
        if self._on_end:
            try:
                self._on_end(match)
            except Exception:
                logger.exception("`on_end` failed for match %s.", match["id"])

    def _playing(self) -> int:
        return sum(table.joining or self._is("playing", table.match) for table in self._tables.values())

    def _has_room(self) -> bool:
        playing = self._playing() + self._seeking
        return playing < self._at_once and (
            self._wanted is None or playing + len(self._results) < self._wanted
        )

    def _is_done(self) -> bool:
        return self._wanted is not None and len(self._results) >= self._wanted and not self._playing()

    def _is(self, status: str, match: Match) -> bool:
        return any(
            seat["account_id"] == self._account and seat["status"] == status for seat in match["seats"]
        )

    def _dispatch(self) -> None:
        now = time.monotonic()
        for table in self._tables.values():
            if not table.busy and now >= table.resume_at and (errand := self._errand_at(table)):
                table.busy = True
                self._submit(self._turns, errand, partial(self._settle, table))
        if self._ready and not self._seeking and (errand := self._seeker.errand(self._has_room())):
            self._seeking = True
            self._submit(self._errands, errand, self._settle_seeking)

    def _errand_at(self, table: _Table) -> Errand | None:
        match = table.match
        if table.doubtful:
            table.doubtful = False
            return partial(self._client.match, match["id"])
        if match["legal_actions"]:
            return lambda: self._client.act(match, self._decide(match))
        if self._ready and self._is("invited", match) and self._has_room():
            table.joining = True
            return partial(self._answer_invitation, match)
        return None

    def _answer_invitation(self, match: Match) -> Match:
        welcome = self._accept(match) if callable(self._accept) else self._accept
        logger.info("%s the invitation to match %s.", "Accepting" if welcome else "Declining", match["id"])
        return (self._client.join if welcome else self._client.leave)(match["id"])

    def _submit(
        self, pool: ThreadPoolExecutor, errand: Errand, settle: Callable[[Future[Match | None]], None]
    ) -> None:
        pool.submit(errand).add_done_callback(lambda done: self._inbox.put(partial(settle, done)))

    def _settle_seeking(self, done: Future[Match | None]) -> None:
        self._seeking = False
        if error := done.exception():
            self._fail(error)
        elif match := done.result():
            self._see(match)

    def _settle(self, table: _Table, done: Future[Match | None]) -> None:
        table.busy = table.joining = False
        error = done.exception()
        code = error.code if isinstance(error, TatamiError) else None
        if error is None:
            if match := done.result():
                self._see(match)
        elif self._stopped or code in _FATAL or not isinstance(error, Exception):
            self._fail(error)
        elif code in _OVERTAKEN:
            table.doubtful = True
        else:
            table.pause = min(max(1, table.pause * 2), _LONGEST_PAUSE)
            table.resume_at = time.monotonic() + table.pause
            message = "Match %s: %s; trying again in %d s."
            logger.error(message, table.match["id"], error, table.pause, exc_info=None if code else error)


def run(
    decide: Decide,
    *,
    url: str | None = None,
    token: str | None = None,
    accept: Accept = True,
    challenge: Challenge | None = None,
    queue: QueueRequest | None = None,
    matches: int | None = None,
    at_once: int = 50,
    threads: int = 8,
    on_end: Callable[[Match], object] | None = None,
) -> list[Match]:
    """Run a bot. Unless the program has set logging up, what it does is logged to stderr.

    Args:
        decide: Given a match in which the bot is to act, returns one of its `legal_actions`.
        url: The server; by default TATAMI_URL, else the local one.
        token: By default TATAMI_TOKEN.
        accept: Whether to accept an invitation, or a function of the match that says so.
        challenge: A match to create whenever there is room.
        queue: What to wait for in the queue whenever there is room.
        matches: Return the ended matches once there are this many. By default, play for ever.
        at_once: The most matches to be in at a time. Further invitations wait.
        threads: How many calls of `decide` may overlap. Those of one match never do.
        on_end: Called with each match that ends.
    """
    runner = Runner(
        decide,
        url=url,
        token=token,
        accept=accept,
        challenge=challenge,
        queue=queue,
        matches=matches,
        at_once=at_once,
        threads=threads,
        on_end=on_end,
    )
    if not logger.hasHandlers():
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    return runner.run()


def _outcome(match: Match) -> str:
    result = match["result"]
    if result is None:
        return "was aborted"
    verdict = "won" if set(result["winners"]) & set(match["your_seats"]) else "lost"
    if result["scores"] is None:
        return f"was {verdict} by forfeit"
    scores = (
        f"{seat['label']} {score}" for seat, score in zip(match["seats"], result["scores"], strict=True)
    )
    return f"was {verdict}: {', '.join(scores)}"
