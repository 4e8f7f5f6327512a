import os
from collections.abc import Iterator
from itertools import accumulate

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from api.http.plain import read_only
from games.refusal import Refusal
from games.server.matches.storage import endings, heartbeat
from games.server.matches.workers import claims, counters


@read_only
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@read_only
def readiness(request: HttpRequest) -> HttpResponse:
    if not heartbeat.worker_is_up():
        raise Refusal(
            "unavailable", "No worker has answered lately; is the sweeper or the broker down?", retry_after=1
        )
    return JsonResponse({"status": "ready"})


@read_only
def metrics(request: HttpRequest) -> HttpResponse:
    web = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        web = CollectorRegistry()
        MultiProcessCollector(web)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(web) + generate_latest(_Service()), CONTENT_TYPE_PLAIN_0_0_4)


class _Service(Collector):
    """What is true of the whole service, and so the same from every web process."""

    def collect(self) -> Iterator[Metric]:
        try:
            found = [*_backlogs(), *_counters()]
        except (OperationalError, InterfaceError):
            found = []
        yield GaugeMetricFamily("tatami_database_up", "Whether the database answered.", bool(found))
        yield from found


def _backlogs() -> Iterator[Metric]:
    count = GaugeMetricFamily(
        "tatami_due_work", "AI turns, deadlines and endings that wait.", labels=["kind"]
    )
    age = GaugeMetricFamily("tatami_due_work_seconds", "How long the oldest has been due.", labels=["kind"])
    for kind, backlog in claims.backlogs().items():
        count.add_metric([kind], backlog.size)
        age.add_metric([kind], backlog.oldest_seconds)
    waiting, oldest_seconds = endings.backlog()
    count.add_metric(["ending"], waiting)
    age.add_metric(["ending"], oldest_seconds)
    yield from (count, age)
    downtime = heartbeat.present().downtime / 1000
    yield CounterMetricFamily("tatami_downtime_seconds", "Time given back to clocks after outages.", downtime)


def _counters() -> Iterator[Metric]:
    totals = counters.totals()
    moves = CounterMetricFamily("tatami_worker_moves", "Actions that workers have made.", labels=["by"])
    for by in ("ai", "timeout"):
        moves.add_metric([by], totals[f"moves:{by}"])
    yield moves
    bounds = counters.LATENESS_BUCKETS
    counts = accumulate(totals[f"lateness:{bound}"] for bound in bounds)
    yield HistogramMetricFamily(
        "tatami_timeout_lateness_seconds",
        "From a deadline to its enforcement.",
        buckets=list(zip(map(floatToGoString, bounds), counts, strict=True)),
        sum_value=totals["lateness:sum"],
    )
