"""Verified exports on their way in. Their seats come to belong to nobody."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from games.ids import new_id
from games.record.events import Aborted, AnyChange, Created, Event, Joined, Left
from games.record.export import Log
from games.record.fold import Replay
from games.record.names import People, Person
from games.record.settings import Visibility
from games.record.verify import verify
from games.record.views import MatchView, Reader
from server.accounts import people
from server.accounts.models import Account
from server.matches.commands import match_quotas
from server.matches.models import Label
from server.matches.reads import queries
from server.matches.storage import commits, editions, log, service_time, snapshots

_LABEL_LENGTH = 64


@transaction.atomic
def store(
    document: Any, importer: str | None, visibility: Visibility | None = None, match_id: str | None = None
) -> MatchView:
    """Raises `Invalid` for a document that does not verify. A private match's copy is private by default."""
    verified = verify(document)
    if importer:
        match_quotas.check_imports(importer)
    ruleset, moment = verified.ruleset, service_time.present()
    editions.keep(ruleset.edition, importer)
    parent = None
    for ancestor in reversed(verified.lineage[1:]):
        events, parent = _disowned(ancestor, parent), new_id()
        log.append(log.ANCESTORS + parent, events, game=ruleset.game)
    source = verified.lineage[0]
    # A name that is cut short is no longer the one that was signed.
    whole = all(len(person.name or "") <= _LABEL_LENGTH for person in source.people.values())
    events = _disowned(
        source,
        parent,
        importer=importer,
        imported_at=moment.at,
        visibility=visibility or ("private" if source.match.settings.visibility == "private" else "unlisted"),
        signed_by=verified.signer if whole else None,
    )
    match = Replay(match_id or new_id(), events[0], ruleset).extend(events[1:]).match
    loaded = commits.insert(snapshots.with_accounts(match, ruleset, moment), events)
    return queries.show(loaded, Reader(importer))


def _disowned(source: Log, parent: str | None, **settings: Any) -> list[Event]:
    """The events with a new label in place of each account, whose id may be a real one here."""
    labels: defaultdict[str, str] = defaultdict(lambda: "label-" + new_id())

    def disown(change: AnyChange) -> AnyChange:
        if isinstance(change, Joined | Left | Aborted) and change.account is not None:
            return replace(change, account=labels[change.account])
        if not isinstance(change, Created):
            return change
        own = {
            "origin": "import",
            "rated": False,
            "creator": change.creator and labels[change.creator],
            "places": tuple(
                replace(place, account=place.account and labels[place.account]) for place in change.places
            ),
            "fork": change.fork and replace(change.fork, match=parent),
            **dict.fromkeys(("invite", "rematch_of", "importer", "imported_at", "signed_by")),
        }
        return replace(change, **own | settings)

    events = [event._replace(change=disown(event.change)) for event in source.events]
    _label(labels, source.people)
    return events


def _label(labels: Mapping[str, str], named: People) -> None:
    """Store the name behind each label, and whose it is if that is an account here, for their erasure."""
    # The export of an import has labels where the original had accounts.
    copied = dict(Label.objects.filter(id__in=labels).values_list("id", "account"))
    originals = {source: copied.get(source, source) for source in labels}
    people.lock_all([account for account in originals.values() if account])
    usernames = dict(Account.objects.filter(id__in=originals.values()).values_list("id", "username"))
    rows = []
    for source, label in labels.items():
        name, kind, _ = named.get(source, Person("Someone", "player"))
        account = originals[source] if originals[source] in usernames else None
        erased = account is not None and usernames[account] is None
        rows.append(Label(label, None if erased else name and name[:_LABEL_LENGTH], kind, account))
    Label.objects.bulk_create(rows)
