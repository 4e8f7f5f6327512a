from collections import Counter
from io import StringIO

from django.core.management import call_command

from server.results.reviews.models import StoredReview


def test_the_demo_matches_are_loaded_once_and_are_public(nobody):
    for expected in ("Added 6", "already there"):
        output = StringIO()
        call_command("seed", stdout=output)
        assert expected in output.getvalue()
    demos = nobody.all("/matches")
    assert Counter(match["game"] for match in demos) == {"ninjato": 3, "strawberry-ninja": 3}
    assert all(match["result"]["winners"] and match["result"]["reason"] == "completed" for match in demos)


def test_reading_a_demos_review_asks_for_it_once_for_each_engine(nobody, ada):
    call_command("seed", stdout=StringIO())
    demo = nobody.all("/matches?game=strawberry-ninja")[0]
    path = f"/matches/{demo['id']}/review"
    assert nobody.get(path)["status"] == "queued"
    StoredReview.objects.update(status="failed")
    assert nobody.get(path)["status"] == "failed"
    StoredReview.objects.update(status="done", engine="an earlier one")
    assert nobody.get(path)["status"] == "queued"

    copy = ada.post("/imports", ada.get(f"/matches/{demo['id']}/export"))
    assert ada.refused("GET", f"/matches/{copy['id']}/review")["code"] == "not_found"
