"""Where a seat's honor came from. The parts add up to its score."""

from games.engine.breakdown import Breakdown, Finish
from games.ninjato import facts


def breakdown(finish: Finish) -> Breakdown | None:
    if not finish.played_out:
        return None

    def gained(kind: type[facts.EnvoyBribed | facts.RumorSpread | facts.HonorAwarded]) -> int:
        return sum(fact.honor for fact in finish.facts if isinstance(fact, kind) and fact.seat == finish.seat)

    [final] = (
        fact for fact in finish.facts if isinstance(fact, facts.FinalScore) and fact.seat == finish.seat
    )
    parts = {
        "Bribing envoys": gained(facts.EnvoyBribed),
        "Spreading rumors": gained(facts.RumorSpread),
        "Clan rewards": gained(facts.HonorAwarded),
        "Rumors at the end": final.honor - final.elites - final.treasures,
        "Elite guards": final.elites,
        "Unspent treasures": final.treasures,
    }
    return Breakdown("Where honor comes from", parts)
