from games.server.accounts import housekeeping
from games.server.matches.commands import idempotency, withdrawal
from games.server.matches.storage import endings
from games.server.matches.workers import claims, roll_call
from games.server.schedule import OFTEN, SELDOM, Jobs

JOBS: Jobs = {
    endings.consume: OFTEN,
    roll_call.call: roll_call.EVERY_SECONDS,
    claims.hold_deadlines_of_absent_games: claims.HOLD_SECONDS,
    idempotency.forget_expired: SELDOM,
    lambda: housekeeping.sweep(withdrawal.in_matches): SELDOM,
}
