from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from events import sessions
from server.accounts.models import Authorization
from server.matches.commands import restores
from server.notices.models import Code

_UNDONE = """\
Whatever was done after the time of this data is undone, and only you can do it again:
- Accounts that were erased since then are back, with their names and messages.
- Logins and tokens that were ended since then work again, as do former passwords and recovery codes.
- Later bans, blocks and unsubscriptions are gone, and a signing key that was replaced is in use again."""


class Command(BaseCommand):
    help = "Make it safe to play on after the database was rewound by other means than `restore`."

    def handle(self, *args: Any, **options: Any) -> None:
        connection.ensure_connection()
        if sessions.in_use(connection.connection):
            raise CommandError(sessions.IN_USE)
        # These work once, and may have been spent in the history that is lost.
        Authorization.objects.filter(token_id=None).delete()
        Code.objects.filter(purpose="recovery").delete()
        done, failed = restores.begin_epoch()
        self.stdout.write(f"Matches that had not ended, and now have a new seed and are not rated: {done}.")
        self.stdout.write(_UNDONE)
        if failed:
            raise CommandError(
                f"These matches still have their old seed: {', '.join(failed)}."
                " Install their game, and run `tatami rewound` again."
            )
