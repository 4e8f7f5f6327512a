from games.server.queue import pairing
from games.server.schedule import Jobs

JOBS: Jobs = {pairing.sweep: 1.0}
