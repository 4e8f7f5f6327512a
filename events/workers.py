"""Doing a queue's due work, so that owners share its time evenly, whatever kinds of work they have."""

import threading
import time
from collections.abc import Sequence
from functools import partial

from events import detached
from events.jobs import JOBS, Claim, Job
from events.sql import query

_RUN_SECONDS = 1.0
_RECHECK_SECONDS = 0.05
_HALF_LIFE_SECONDS = 5
_REMEMBERED = 500


class _Usage:
    """The seconds that each has lately had. Threads may lose each other's additions, which harms nothing."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}
        """The least first."""
        self._at = time.monotonic()

    def add(self, name: str, seconds: float) -> None:
        now = time.monotonic()
        fading, self._at = 0.5 ** ((now - self._at) / _HALF_LIFE_SECONDS), now
        used = {each: had * fading for each, had in self.seconds.items() if had * fading > 1e-6}
        used[name] = used.get(name, 0) + seconds
        self.seconds = dict(sorted(used.items(), key=lambda item: item[1])[-_REMEMBERED:])


class Worker:
    """One for each process and queue."""

    def __init__(self, queue: str) -> None:
        self.jobs = [job for job in JOBS.values() if job.queue == queue]
        self._owners, self._kinds = _Usage(), _Usage()

    def run(self) -> bool:
        """Do what is due for about a second. Returns whether any may be left."""
        end, empty_until = time.monotonic() + _RUN_SECONDS, dict.fromkeys(self.jobs, 0.0)
        while (now := time.monotonic()) < end:
            for job in self._in_turn([job for job in self.jobs if now >= empty_until[job]]):
                if claim := self._claim(job):
                    if job.detached:
                        detached.start(partial(self._keep_at, job, claim))
                    else:
                        self._attempt(job, claim)
                    break
                empty_until[job] = now + _RECHECK_SECONDS
            else:
                return False
        return True

    def _in_turn(self, jobs: Sequence[Job]) -> list[Job]:
        """The urgent ones; then by the least that a waiting owner has had, and by what the job has had."""
        shared = [job for job in jobs if not job.urgent]
        if len(shared) > 1:
            places = _best_places(shared, list(self._owners.seconds))
            shared = sorted(places, key=lambda job: (places[job], self._kinds.seconds.get(job.name, 0)))
        return [job for job in jobs if job.urgent] + shared

    def _claim(self, job: Job) -> Claim | None:
        under_way = detached.under_way() if job.detached else 0
        if under_way >= detached.MOST:
            return None
        # Half of the threads are kept for owners who have none.
        return job.claim(list(self._owners.seconds), 1 if under_way >= detached.MOST // 2 else None)

    def _attempt(self, job: Job, claim: Claim) -> None:
        began = time.monotonic()
        job.attempt(claim)
        seconds = time.monotonic() - began
        self._owners.add(claim.owner, seconds)
        self._kinds.add(job.name, seconds)

    def _keep_at(self, job: Job, claim: Claim | None) -> None:
        """What follows an item need not wait for a wake-up."""
        while claim:
            self._attempt(job, claim)
            claim = self._claim(job) if threading.main_thread().is_alive() else None


def _best_places(jobs: Sequence[Job], served: list[str]) -> dict[Job, int]:
    """For each job that has items to claim, the first place of their owners in `served`: 0 if not in it."""
    parts = [job.claimable() for job in jobs]
    best = ", ".join(
        f"(SELECT min(coalesce(array_position(%s::text[], owner), 0)) {rows})" for rows, _ in parts
    )
    [found] = query(f"SELECT {best}", [value for _, values in parts for value in (served, *values)])
    return {job: place for job, place in zip(jobs, found, strict=True) if place is not None}
