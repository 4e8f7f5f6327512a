"""The editions that an account has uploaded, under the names that it gave them."""

from django.db import transaction

from games.engine.editions import Edition
from server import texts
from server.accounts import people, quotas
from server.accounts.lists import SortKey, newest_first
from server.matches.models import UploadedEdition
from server.matches.storage import editions


@transaction.atomic
def add(account: str, edition: Edition, name: str | None) -> None:
    """The same cards again take the new name, if there is one."""
    named = {} if name is None else {"name": texts.line(name, "An edition's name", "name")}
    people.keep_from_erasure(account)
    own = UploadedEdition.objects.filter(account=account)
    quotas.check("editions", account, own.exclude(id=edition.id).count)
    editions.keep(edition, account)
    row = UploadedEdition(account=account, id=edition.id, game=edition.game.id, **named)
    UploadedEdition.objects.bulk_create([row], ignore_conflicts=True)
    if named:
        own.filter(id=edition.id).update(**named)


def listed(account: str, after: SortKey | None, count: int) -> list[UploadedEdition]:
    return newest_first(UploadedEdition.objects.filter(account=account), after, count)
