from games.server.schedule import OFTEN, Jobs
from games.server.tournaments import tasks

JOBS: Jobs = {tasks.Waker(): OFTEN}
