from games.server.schedule import OFTEN, SELDOM, Jobs
from games.server.webhooks import outbox, tasks

JOBS: Jobs = {tasks.wake_if_due: OFTEN, outbox.prune: SELDOM}
