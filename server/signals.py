"""How an app hears of what happens in another that it may not import, or that may not import it.

An app connects to these in its `receivers.py`. Each is sent with no sender.
"""

from django.dispatch import Signal

pre_erase = Signal()
"""With `accounts`, a list of ids, before any of them is locked: for rows that come before accounts in the
order of locks."""

post_erase = Signal()
"""With `accounts`, in the same transaction, once their names and tokens are gone."""

suspended = Signal()
"""With `accounts`, in the transaction that bans them."""

name_changed = Signal()
"""With `accounts`, in the transaction that renames, erases, bans or restores them."""

blocked = Signal()
"""With `account` and `others`, the id that it blocks and those of its bots, in that transaction."""

access_revoked = Signal()
"""With `account`, in the transaction of a new password. A receiver ends whatever else could let an intruder
in or keep them informed. With `address_proven`, whoever set the password has read a mail to its address."""

personal_data = Signal()
"""With `account`. A receiver returns a dictionary of what its app stores about them, without secrets."""

tournament_access = Signal()
"""With `tournament`, and `account` and `invite`, which may be None. A receiver returns whether they may see
its matches."""

ban_reason = Signal()
"""With `account`, a suspended one's id. A receiver returns why it was banned, which may be empty."""
