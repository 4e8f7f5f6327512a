"""Which facts hold a secret, and which turn up a card."""

from typing import assert_never

from games.engine.rules import Viewer
from games.ninjato import facts
from games.ninjato.facts import Fact

# A fact is shown whole only if it is listed here, so a new kind is a type error until it is judged.
_PUBLIC = (
    facts.Asked,
    facts.Reshuffled,
    facts.OrderDrawn,
    facts.TokenPlaced,
    facts.SentryPosted,
    facts.HouseStocked,
    facts.CardsOffered,
    facts.SkillsOffered,
    facts.EnvoysOffered,
    facts.RumorsOffered,
    facts.RoundBegan,
    facts.DojoVisited,
    facts.CardTaken,
    facts.CardDiscarded,
    facts.SkillLearned,
    facts.EnvoyBribed,
    facts.RumorSpread,
    facts.RaidBegan,
    facts.Attacked,
    facts.FighterFaced,
    facts.GuardBeaten,
    facts.TreasureLooted,
    facts.GuardDrawn,
    facts.AlarmSounded,
    facts.ApproachSwitched,
    facts.TreasureSwapped,
    facts.SkillRefreshed,
    facts.GaveUp,
    facts.HouseCleared,
    facts.RaidEnded,
    facts.RoundEnded,
    facts.ScoringBegan,
    facts.EnvoyDisguised,
    facts.DisguisePassed,
    facts.ClanRanked,
    facts.RewardOffered,
    facts.HonorAwarded,
    facts.RumorAwarded,
    facts.ScoringEnded,
    facts.FinalScore,
    facts.GameEnded,
)

_DRAWS = {
    facts.HandDealt,
    facts.CardDrawn,
    facts.OrderDrawn,
    facts.SentryPosted,
    facts.HouseStocked,
    facts.CardsOffered,
    facts.EnvoysOffered,
    facts.RumorsOffered,
    facts.GuardDrawn,
}


def redact(fact: Fact, viewer: Viewer) -> Fact:
    if isinstance(fact, facts.CardDrawn):
        return fact if viewer in (fact.seat, "all") else facts.CardDrawn(fact.seat, None)
    if isinstance(fact, facts.HandDealt):
        return fact if viewer in (fact.seat, "all") else facts.HandDealt(fact.seat, fact.count, None)
    if isinstance(fact, _PUBLIC):
        return fact
    assert_never(fact)


def reveals(fact: Fact) -> bool:
    """A card that a seat plays from its own hand does not count: showing it harms no other seat."""
    if isinstance(fact, facts.SkillsOffered):
        return bool(fact.skills)
    if isinstance(fact, facts.AlarmSounded):
        return fact.added is not None
    return type(fact) in _DRAWS
