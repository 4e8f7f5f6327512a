"""How an app hears of what happens in another that it may not import, or that may not import it.

An app connects to these in its `receivers.py`. Each is sent with no sender.
"""

from django.dispatch import Signal

match_ended = Signal()
"""With `match`, once for each match, in the transaction that gives it its place among the endings."""

pre_erase = Signal()
"""With `accounts`, a list of ids, before any of them is locked. For rows that others lock first."""

post_erase = Signal()
"""With `accounts`, in the same transaction, once their names and tokens are gone."""

suspended = Signal()
"""With `accounts`, in the transaction that bans them."""

blocked = Signal()
"""With `account` and `others`, the id that it blocks and those of its bots, in that transaction."""

personal_data = Signal()
"""With `account`. A receiver returns a dictionary of what its app stores about them, without secrets."""

tournament_access = Signal()
"""With `tournament` and `account`, which may be None. A receiver returns whether they may see its matches."""

rebuilding = Signal()
"""With `check`. A receiver returns a sentence for each wrong row, which it mends unless `check`."""
