from collections import Counter
from io import StringIO

from django.core.management import call_command


def test_the_demo_matches_are_loaded_once_and_are_public(nobody):
    for expected in ("Added 6", "already there"):
        output = StringIO()
        call_command("seed", stdout=output)
        assert expected in output.getvalue()
    demos = nobody.all("/matches")
    assert Counter(match["game"] for match in demos) == {"ninjato": 3, "strawberry-ninja": 3}
    assert all(match["result"]["winners"] and match["result"]["reason"] == "completed" for match in demos)
