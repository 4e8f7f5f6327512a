from games.server.reviews import tasks
from games.server.schedule import Jobs

JOBS: Jobs = {tasks.wake_if_due: 0.5}
