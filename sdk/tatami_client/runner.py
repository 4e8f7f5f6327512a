"""Running a bot. One thread reads the account's stream, one keeps the books, and a few take turns."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeAlias

from tatami_client.addresses import id_and_invite
from tatami_client.client import Client
from tatami_client.errors import TatamiError
from tatami_client.seeker import Errand, Seeker
from tatami_client.shapes import Action, Challenge, Match, QueueRequest
from tatami_client.tables import Table, Tables

logger = logging.getLogger("tatami_client")

Decide: TypeAlias = Callable[[Match], Action]
Accept: TypeAlias = bool | Callable[[Match], bool]

_OVERTAKEN = {"stale_version", "not_your_turn", "match_not_running", "match_not_open", "seat_taken"}
_FATAL = {"unauthenticated", "insufficient_scope", "account_suspended"}
_LONGEST_PAUSE = 60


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
        tournament: str | None = None,
        history: bool = False,
    ) -> None:
        for name, count in (("matches", matches), ("at_once", at_once), ("threads", threads)):
            if count is not None and count < 1:
                raise ValueError(f"`{name}` must be at least 1, not {count}.")
        self._client = Client(url, token, patience=None)
        if not self._client.token:
            raise ValueError("A bot needs a token: set TATAMI_TOKEN, or pass one.")
        self._decide, self._accept, self._on_end = decide, accept, on_end
        self._wanted, self._at_once, self._history = matches, at_once, history
        self._tournament, self._challenges = tournament, challenge is not None
        self._seeker = Seeker(self._client, challenge, queue)
        # Threads of their own, so that a rate limit on joining or on new matches holds up no move.
        self._turns = ThreadPoolExecutor(threads, "tatami-turn")
        self._seating = ThreadPoolExecutor(threads, "tatami-seat")
        self._errands = ThreadPoolExecutor(1, "tatami-seek")
        # Other threads only post to the inbox, so what follows needs no lock.
        self._inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._tables = Tables("")
        self._results: dict[str, Match] = {}
        self._failure: BaseException | None = None
        self._ready = self._seeking = self._closing = self._stopped = False

    def run(self) -> list[Match]:
        """Play until `matches` or the `tournament` have ended, and return the matches; or until `stop`."""
        try:
            account = self._client.me()
            self._tables = Tables(account["id"])
            logger.info("Playing as %s.", account["username"])
            threading.Thread(target=self._listen, name="tatami-stream", daemon=True).start()
            while not self._stopped and not self._is_done():
                self._dispatch()
                with suppress(Empty):
                    self._inbox.get(timeout=0.25)()
                while not self._inbox.empty():
                    self._inbox.get()()
            if self._failure:
                raise self._failure
        except TatamiError:
            if not self._stopped:
                raise
        finally:
            self.stop()
            for pool in (self._turns, self._seating):
                pool.shutdown(wait=False, cancel_futures=True)
            self._errands.shutdown()
            with Client(self._client.url, self._client.token, patience=0) as client:
                self._seeker.withdraw(client)
        return list(self._results.values())

    def stop(self) -> None:
        """Make `run` return, from any thread. The matches go on, and a later run takes them up."""
        self._stopped = True
        self._client.close()

    def _listen(self) -> None:
        try:
            for name, data in self._client.updates(catch_up=True):
                if name == "match":
                    self._inbox.put(partial(self._see, data))
                elif name == "ready":
                    self._inbox.put(partial(self._connected, data["server_time"]))
        except Exception as error:
            self._inbox.put(partial(self._fail, error))

    def _attend(self, link: str) -> None:
        tournament, invite = id_and_invite(link)
        try:
            logger.info("Entered in %r.", self._client.join_tournament(tournament, invite=invite)["name"])
            version = 0
            for shown in self._client.follow_tournament(tournament):
                if shown["version"] < version and not shown["started_at"]:
                    # It was restored from a backup, which may be older than the entry.
                    self._client.join_tournament(tournament, invite=invite)
                version = shown["version"]
            self._inbox.put(self._close)
        except Exception as error:
            self._inbox.put(partial(self._close, error))

    def _fail(self, error: BaseException) -> None:
        if not self._stopped:
            raise error

    def _close(self, failure: BaseException | None = None) -> None:
        """Take on nothing more, play out what is running, and then end the run."""
        if isinstance(failure, TatamiError) and failure.code in _FATAL:
            self._fail(failure)
        elif failure and not self._stopped and self._tables.running():
            logger.error("%s The matches that are running will be played out first.", failure)
        self._closing, self._failure = True, self._failure or (None if self._stopped else failure)

    def _connected(self, opened: str) -> None:
        self._tables.doubt_unheard(opened)
        if self._tournament and not self._ready:
            threading.Thread(target=self._attend, args=[self._tournament], daemon=True).start()
        self._ready = True

    def _see(self, match: Match) -> None:
        if match["origin"] == "queue" and match["id"] not in self._tables:
            self._seeker.paired()
        table = self._tables.see(match)
        if table:
            # A restore may have brought back a match that had ended.
            self._results.pop(match["id"], None)
        if table is None or not match["ended_at"] or not match["your_seats"]:
            return
        # A challenge that the runner took back itself was never a match to its user.
        if not (table.withdrawn and match["abort_reason"] == "creator_left"):
            self._report(match)

    def _report(self, match: Match) -> None:
        logger.info("Match %s %s.", match["id"], _outcome(match))
        if match["status"] == "aborted":
            self._seeker.aborted()
        if self._wanted is not None or self._tournament:
            self._results[match["id"]] = match
        if self._on_end:
            try:
                self._on_end(match)
            except Exception:
                logger.exception("`on_end` failed for match %s.", match["id"])

    def _room(self) -> int:
        """How many more matches may be taken on."""
        if self._closing:
            return 0
        most = (
            self._at_once if self._wanted is None else min(self._at_once, self._wanted - len(self._results))
        )
        return max(0, most - self._tables.playing())

    def _spare_challenges(self) -> list[Table]:
        """Those that there would be no room to play."""
        return self._tables.challenges()[self._room() :] if self._challenges and self._ready else []

    def _is_done(self) -> bool:
        if self._seeking or self._spare_challenges():
            return False
        if self._closing:
            return not self._tables.running()
        return self._wanted is not None and len(self._results) >= self._wanted and not self._tables.playing()

    def _dispatch(self) -> None:
        now = time.monotonic()
        # While a seat is being asked for, the challenges stand, or two bots could each take theirs back.
        spare = [] if any(table.joining for table in self._tables) else self._spare_challenges()
        for table in self._tables:
            if not table.busy and now >= table.resume_at and (errand := self._errand_at(table, spare)):
                table.busy = True
                pool = self._seating if table.match["status"] == "open" else self._turns
                self._submit(pool, errand, partial(self._settle, table))
        if self._ready and not self._seeking:
            room = self._room()
            if errand := self._seeker.errand(room > 0, room > len(self._tables.challenges())):
                self._seeking = True
                self._submit(self._errands, errand, self._settle_seeking)

    def _errand_at(self, table: Table, spare: list[Table]) -> Errand | None:
        match = table.match
        if table.doubtful:
            table.doubtful = False
            return partial(self._client.match, match["id"])
        if match["legal_actions"]:
            return partial(self._take_turn, match, table)
        if table in spare:
            table.withdrawn = True
            return partial(self._client.leave, match["id"])
        if self._ready and self._tables.has_seat("invited", table) and self._room() > self._seeking:
            table.joining = True
            return partial(self._answer_invitation, match)
        return None

    def _take_turn(self, match: Match, table: Table) -> Match:
        if self._history:
            # Each of an account's seats has seen other things. Only what is new is fetched.
            seat, version = match["to_act"], match["version"]
            events = table.events.setdefault(seat, [])
            events += self._client.events(match["id"], after=len(events), seat=seat)
            match = match.copy()
            match["events"] = events[:version]
        return self._client.act(match, self._decide(match))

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
            self._close(error)
        elif match := done.result():
            self._see(match)

    def _settle(self, table: Table, done: Future[Match | None]) -> None:
        table.busy = table.joining = False
        error = done.exception()
        code = error.code if isinstance(error, TatamiError) else None
        if error is None:
            if match := done.result():
                self._see(match)
        elif self._stopped or code in _FATAL or not isinstance(error, Exception):
            self._fail(error)
        elif code == "not_found":
            logger.warning("Match %s is gone: %s", table.match["id"], error)
            self._tables.forget(table)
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
    tournament: str | None = None,
    history: bool = False,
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
        tournament: A tournament's id or link. Enter it, and return the ended matches once it is over.
        history: Whether the match that `decide` is given has its `events` so far.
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
        tournament=tournament,
        history=history,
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
