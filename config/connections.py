"""How many connections to Postgres the server's processes need. This is asked before Django is set up."""

from config import env


def to_allow(web_processes: int) -> int:
    """Enough for every process, with room for commands and for connections that are being replaced."""
    return 100 + web_processes * (40 + 2 * env.read().web_threads)
