from games.server.accounts import housekeeping
from games.server.matches.commands import idempotency, withdrawal
from games.server.matches.storage import endings
from games.server.schedule import OFTEN, SELDOM, Jobs

JOBS: Jobs = {
    endings.consume: OFTEN,
    idempotency.forget_expired: SELDOM,
    lambda: housekeeping.sweep(withdrawal.in_matches): SELDOM,
}
