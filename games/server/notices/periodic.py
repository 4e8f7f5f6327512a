from games.server.notices import codes, deadlines, devices, recovery
from games.server.schedule import SELDOM, Jobs

JOBS: Jobs = {
    recovery.queue_mails: 1.0,
    deadlines.remind: 10.0,
    deadlines.forget_passed: SELDOM,
    codes.forget_expired: SELDOM,
    devices.forget_orphans: SELDOM,
}
