"""Clearing away what has expired. The sweeper does each of these now and then."""

from functools import partial

from events import jobs
from server.accounts import housekeeping
from server.matches.commands import idempotency, withdrawal
from server.notices import codes, devices, outbox
from server.queue import entries

for chore in (
    partial(housekeeping.sweep, withdrawal.in_matches),
    idempotency.forget_expired,
    codes.forget_expired,
    entries.forget_expired,
    devices.forget_orphans,
    outbox.prune,
):
    jobs.every(jobs.SELDOM)(chore)
