"""Reviews, made in the test's own process."""

from tests.support.background import work


def make_reviews():
    work("review")


def reviewed(player, match):
    player.do(match, "review")
    make_reviews()
    review = player.read(match, "/review")
    assert (review["status"], review["progress"]) == ("done", 1)
    return review


def resigned(player, moves=8, **settings):
    """A short match of Ninjato on one screen, of first legal actions."""
    match = player.create(**{"seed": "review", **settings})
    for _ in range(moves):
        match = player.act(match)
    return player.do(match, "resign")
