"""Standings as CSV."""

import csv
import io
import re
from collections.abc import Sequence

from games.tournament.views import TournamentStanding

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MISREAD = re.compile(rf"[^a-z]|(true|false)$|({_MONTHS})[a-z]*-?\d[\d-]*$", re.IGNORECASE)
"""The names that a spreadsheet would take for a formula, a number, a truth value or a date."""


def as_csv(rows: Sequence[TournamentStanding], tie_breaks: Sequence[str]) -> str:
    columns = ["rank", "name", "id", "kind", "status", "seed", "points", "played", "wins", "performance"]
    parting = [name for name in tie_breaks if name not in columns]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*columns, *parting])
    for row in rows:
        name = f"'{row.name}" if _MISREAD.match(row.name) else row.name
        cells = [name if column == "name" else getattr(row, column) for column in columns]
        writer.writerow([*cells, *(row.tie_breaks[each] for each in parting)])
    return text.getvalue()
