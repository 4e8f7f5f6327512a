from games.server.accounts import housekeeping
from games.server.matches.commands import idempotency, withdrawal
from games.server.schedule import SELDOM, Jobs

JOBS: Jobs = {idempotency.forget_expired: SELDOM, lambda: housekeeping.sweep(withdrawal.in_matches): SELDOM}
