"""A block parts two who already wait together, and hides each one's tables from the other."""

import pytest

from tests.support import tournaments


@pytest.mark.parametrize(
    ("host", "joiners", "staying"),
    [("ada", ["ben"], {"ada"}), ("ben", ["ada"], {"ben"}), ("cleo", ["ada", "ben"], {"cleo", "ben"})],
)
def test_one_of_them_leaves_the_table(ada, ben, cleo, host, joiners, staying):
    named = {"ada": ada, "ben": ben, "cleo": cleo}
    table = named[host].create(seats=["me", "open", "open", "open"])
    for joiner in joiners:
        named[joiner].do(table, "join")
    ada.post("/blocks", {"username": "ben"})
    now = cleo.read(table)
    assert (now["status"], {seat["name"] for seat in now["seats"]} - {None}) == ("open", staying)
    parted = ben if host == "ada" else ada
    assert parted.all("/matches?joinable=true") == []
    assert parted.refused("POST", f"/matches/{table['id']}/join")["code"] == "forbidden"


def test_an_entrant_leaves_the_blockers_tournament_and_theirs_is_not_listed(ada, ben, cleo):
    cup = tournaments.create(ada, ben, cleo)
    tournaments.create(ben)
    ada.post("/blocks", {"username": "ben"})
    assert list(tournaments.table(ada, cup)) == ["cleo"]
    assert [each["id"] for each in ada.all("/tournaments")] == [cup["id"]]
