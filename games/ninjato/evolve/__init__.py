"""How each fact changes the state. Stored matches replay through this alone, so it judges nothing."""

from games.ninjato.evolve import raids, scoring, table, visits
from games.ninjato.evolve.changes import CHANGES

__all__ = ["CHANGES", "raids", "scoring", "table", "visits"]
