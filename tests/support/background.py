"""Doing the sweeper's and the workers' part in the test's own process and transaction."""


def follow():
    """Tell every follower of all that has happened."""
    from events import followers, order

    while order.sequence() | followers.advance(followers.FOLLOWERS.values()):
        pass


def work(*names):
    """Do all that is due of the jobs with these names, with what follows from it."""
    from events.jobs import JOBS

    for _ in range(100_000):
        follow()
        if not (claims := [(JOBS[name], claim) for name in names if (claim := JOBS[name].claim())]):
            return
        for job, claim in claims:
            job.attempt(claim)
    raise AssertionError(f"{claims} stay due")


def pair():
    """Look at every pool now, however lately that was done."""
    from events.models import Item

    Item.objects.filter(work="pairing").update(due=0)
    work("pairing")


def deliver_next():
    """Make one attempt at one delivery. False if none is ready."""
    from django.utils import timezone

    from server.notices import deliveries, outbox

    follow()
    for job in (outbox.POSTING, outbox.MAILING):
        while claim := job.claim():
            delivery, due = deliveries._first(claim.id)
            ready = delivery and due <= timezone.now()
            job.attempt(claim)
            if ready:
                return True
    return False


def rebuild(check):
    from events import projections

    return list(projections.rebuild(check=check))
