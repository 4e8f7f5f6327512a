from games.server.schedule import Jobs
from games.server.stats import counting

JOBS: Jobs = {counting.catch_up: 1.0}
