from tests.api.access import HIDDEN, Access


def prepare(ada, own):
    ada.do(own.ended, "review")


def table(own):
    review = f"/matches/{own.ended['id']}/review"
    return {"getReview": Access(None, HIDDEN, review), "requestReview": Access("read", HIDDEN, review)}
