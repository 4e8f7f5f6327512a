"""The words for a position, once a seat has been given up."""

from tests.support.matches import all_decided, play, seated


def said(player, match):
    """The prompt and the summary, which the match and its last event must agree on."""
    now, last = player.read(match, "?include=labels"), player.events(match, "&include=labels")[-1]
    assert (last["prompt"], last["summary"]) == (now["prompt"], now["summary"])
    return now["prompt"], now["summary"]


def test_the_stand_in_is_asked_in_place_of_whoever_resigned(ada, ben, cleo):
    match = all_decided(seated(ada, ben, cleo), ada, ben, cleo)
    match = play(match, ada, ben, cleo, until=lambda match: match["to_act"] == 0)
    ada.do(match, "resign")
    prompt, summary = said(ben, match)
    assert prompt.startswith("Medium AI (for ada) is to")
    assert prompt in summary


def test_nobody_is_asked_once_a_resignation_has_ended_the_match(ada, ben):
    match = all_decided(seated(ada, ben), ada, ben)
    ada.do(match, "resign")
    prompt, summary = said(ben, match)
    assert (prompt, summary.splitlines()[0]) == ("The match is over.", "Round 1 of 7. The match is over.")
    assert "AI" not in summary
