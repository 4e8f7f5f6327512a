"""Recreating the summaries from the streams, one at a time, while tournaments go on."""

from events import store
from games.server.tournaments import storage
from games.server.tournaments.models import Summary


def rebuild(check: bool) -> list[str]:
    """A sentence for each summary that is wrong. Unless `check`, each is put right."""
    # Rows first, so that a tournament which is created meanwhile is not taken for a stray.
    stored = set(Summary.objects.values_list("id", flat=True))
    known = [name.removeprefix(storage.PREFIX) for name in store.streams(storage.PREFIX)]
    faults = {each: fault for each in known if (fault := _mend(each, check))}
    if strays := stored.difference(known):
        faults |= dict.fromkeys(sorted(strays), "has no events")
        if not check:
            Summary.objects.filter(id__in=strays).delete()
    return [f"Tournament {each}: its summary {fault}." for each, fault in faults.items()]


def _mend(tournament_id: str, check: bool) -> str | None:
    tournament = storage.load(tournament_id)
    with storage.changing(tournament):
        right, stored = storage.summary_of(tournament), Summary.objects.filter(id=tournament_id).first()
        columns = (field.name for field in Summary._meta.fields)
        wrong = [column for column in columns if getattr(stored, column, ...) != getattr(right, column)]
        if wrong and not check:
            right.save()
    if stored is None:
        return "is missing"
    return f"differs in {', '.join(wrong)}" if wrong else None
