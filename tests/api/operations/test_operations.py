from prometheus_client.parser import text_string_to_metric_families

from server import tasks
from server.matches.storage import queue_liveness
from tests.support.matches import run_workers


def samples(client):
    families = text_string_to_metric_families(client.get("/metrics").content.decode())
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def wake_a_worker():
    queue_liveness._next_report.clear()
    tasks.do_due_work("quick")


def test_ready_means_that_a_worker_has_answered_lately(db, client, clock):
    assert client.get("/healthz").status_code == 200
    waiting = client.get("/readyz")
    assert (waiting.status_code, waiting["Retry-After"]) == (503, "1")
    wake_a_worker()
    assert client.get("/readyz").status_code == 200
    clock.shift(16)
    assert client.get("/readyz").status_code == 503


def test_metrics_count_moves_backlog_and_lateness(ada, client, clock):
    run_workers()
    before = samples(client)
    ada.act(ada.create("strawberry-ninja", ["me"], clock={"move_seconds": 1}))
    ada.create("strawberry-ninja", ["ai:easy", "me"])
    clock.shift(3)
    waiting = samples(client)
    assert (waiting["tatami_due_work", "quick"], waiting["tatami_due_work_seconds", "deadline"]) == (1, 2)
    run_workers()
    done = samples(client)

    def gained(*key):
        return done[key] - before.get(key, 0)

    assert (gained("tatami_player_moves_total"), gained("tatami_worker_moves_total", "timeout")) == (1, 1)
    assert gained("tatami_worker_moves_total", "ai") >= 3
    assert [gained("tatami_timeout_lateness_seconds_bucket", bound) for bound in ("1.0", "2.5")] == [0, 1]
    assert gained("tatami_request_seconds_count", "POST", "/matches", "201") == 2


def test_metrics_show_how_long_reviews_and_requests_wait(ada, client, clock):
    match = ada.do(ada.act(ada.create()), "resign")
    ada.do(match, "review")
    before = samples(client)["tatami_lane_wait_seconds_count", "match"]
    clock.shift(7)
    ada.read(match)
    after = samples(client)
    assert after["tatami_due_work_seconds", "review"] == 7
    assert after["tatami_lane_wait_seconds_count", "match"] == before + 1


def test_pages_have_a_strict_policy_and_are_revalidated(client):
    page = client.get("/")
    assert page["Content-Security-Policy"].startswith("default-src 'self'; ")
    assert "unsafe" not in page["Content-Security-Policy"]
    assert client.get("/", headers={"If-None-Match": page["ETag"]}).status_code == 304
    assert client.get("/docs/swagger-ui-bundle.js")["Content-Type"].startswith("text/javascript")


def test_another_host_is_refused_on_every_route_but_the_probes(db, client, settings):
    settings.ALLOWED_HOSTS = ["tatami.example"]
    wake_a_worker()
    for path in ("/", "/docs", "/api/v1/games", "/api/v1/nothing"):
        assert "TATAMI_ALLOWED_HOSTS" in client.get(path, headers={"Host": "other.example"}).json()["detail"]
    assert client.get("/api/v1/games", headers={"Host": "tatami.example:8000"}).status_code == 200
    for path in ("/healthz", "/readyz", "/metrics"):
        assert client.get(path, headers={"Host": "192.0.2.1:8000"}).status_code == 200
