"""Evidence for a charge of cheating: how much the account loses by a decision, beside the AI's levels."""

from server.matches.models import Participant
from server.moderation.models import Report
from server.results.reviews.accuracy import Accuracy, accuracy

RECENT_MATCHES = 10


def evidence(report: Report) -> list[Accuracy]:
    """Over the match reported and the latest others. A fork may repeat a line that its player has seen."""
    played = Participant.objects.filter(account=report.account_id, seated=True, match__status="finished")
    latest = (
        played.exclude(match__origin="fork").filter(listed_at__lte=report.created_at).order_by("-listed_at")
    )
    ids = [report.match_id, *latest.values_list("match_id", flat=True)[:RECENT_MATCHES]]
    return accuracy(report.account_id, dict.fromkeys(filter(None, ids)))
