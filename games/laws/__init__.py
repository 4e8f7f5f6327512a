"""What must hold of every game, checked by playing it. `tatami game check` runs these."""

from games.laws.checking import LAWS, Verdict, check, judge
from games.laws.sample import Sample

__all__ = ["LAWS", "Sample", "Verdict", "check", "judge"]
