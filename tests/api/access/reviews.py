from tests.api.access import HIDDEN, Access
from tests.support.reviews import reviewed


def prepare(ada, own):
    reviewed(ada, own.ended)


def table(own):
    review = f"/matches/{own.ended['id']}/review"
    return {
        "getReview": Access(None, HIDDEN, review),
        "requestReview": Access("read", HIDDEN, review),
        "getReviewedDecision": Access(None, HIDDEN, f"{review}/moves/3"),
    }
