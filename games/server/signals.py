"""How an app hears of what happens in another that it may not import, or that may not import it.

An app connects to these in its `receivers.py`. Each is sent with no sender.
"""

from collections.abc import Callable
from typing import Any

from django.dispatch import Signal


class RetriedSignal(Signal):
    """Knows its receivers by name, so that one that failed can be called again without the others."""

    def __init__(self) -> None:
        super().__init__()
        self.by_name: dict[str, Callable[..., Any]] = {}

    def connect(self, receiver: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        super().connect(receiver, *args, **kwargs)
        self.by_name[f"{receiver.__module__}.{receiver.__qualname__}"] = receiver

    def disconnect(self, receiver: Callable[..., Any] | None = None, *args: Any, **kwargs: Any) -> bool:
        self.by_name = {name: each for name, each in self.by_name.items() if each != receiver}
        return super().disconnect(receiver, *args, **kwargs)


match_ended = RetriedSignal()
"""With `match`, once for each match, in the transaction that gives it its place among the endings. That
follows the match's own commit. A receiver that raises is rolled back alone, and called again later."""

pre_erase = Signal()
"""With `accounts`, a list of ids, before any of them is locked. For rows that others lock first."""

post_erase = Signal()
"""With `accounts`, in the same transaction, once their names and tokens are gone."""

suspended = Signal()
"""With `accounts`, in the transaction that bans them."""

blocked = Signal()
"""With `account` and `others`, the id that it blocks and those of its bots, in that transaction."""

access_revoked = Signal()
"""With `account`, in the transaction of a new password. A receiver ends whatever else could let an intruder
in or keep them informed. With `address_proven`, whoever set the password has read a mail to its address."""

personal_data = Signal()
"""With `account`. A receiver returns a dictionary of what its app stores about them, without secrets."""

tournament_access = Signal()
"""With `tournament` and `account`, which may be None. A receiver returns whether they may see its matches."""

rebuilding = Signal()
"""With `check`. A receiver returns a sentence for each wrong row, which it mends unless `check`."""
