import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import psutil
from django.http import HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from api.http import proxies
from api.http.plain import costs, read_only
from games.refusal import Refusal
from server import monitoring
from server.database import DATABASE_DOWN, last_errors
from server.matches.storage import heartbeat, queue_liveness, service_time
from server.matches.workers import counters


@costs("none")
@read_only
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@costs("none")
@read_only
def writability(request: HttpRequest) -> HttpResponse:
    """For a load balancer. It is about this process alone."""
    if not heartbeat.health.can_store():
        raise Refusal("unavailable", "This process cannot store a move.", retry_after=1, reason="not_ready")
    return JsonResponse({"status": "writable"})


@costs("probe")
@read_only
def readiness(request: HttpRequest) -> HttpResponse:
    if obstacle := _obstacle():
        raise Refusal("unavailable", obstacle, retry_after=1, reason="not_ready")
    if not heartbeat.health.is_reachable():
        detail = "TATAMI_HEARTBEAT_URL does not lead to a web process, so clocks stand."
        raise Refusal("unavailable", detail, retry_after=1, reason="proxy_unreachable")
    return JsonResponse({"status": "ready"})


@costs("probe")
@read_only
def metrics(request: HttpRequest) -> HttpResponse:
    if proxies.is_forwarded(request.META):
        raise Refusal("not_found", "Metrics are not served through a proxy.", reason="metrics_through_proxy")
    web = REGISTRY
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        _forget_dead_processes(Path(folder))
        web = CollectorRegistry()
        MultiProcessCollector(web)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(web) + generate_latest(_Service()), CONTENT_TYPE_PLAIN_0_0_4)


def _obstacle() -> str | None:
    if _database_is_silent():
        return "The database does not answer."
    if heartbeat.disk_is_full():
        return "The database's disk is full. Clocks stand until there is room."
    if not heartbeat.health.can_store() and service_time.stands_still():
        return "No event can be written, so clocks stand. The log has the database's reason."
    if queue_liveness.silences()["quick"] > queue_liveness.LONGEST_SILENCE_SECONDS:
        return "No worker has answered lately; is the sweeper or the broker down?"
    return None


def _database_is_silent() -> bool:
    """Then a probe need not wait to find that out again, and keep the next one waiting."""
    return time.monotonic() - last_errors.silence < 1


def _forget_dead_processes(folder: Path) -> None:
    for file in folder.glob("gauge_live*.db"):
        if not psutil.pid_exists(pid := int(file.stem.rpartition("_")[2])):
            with suppress(FileNotFoundError):
                mark_process_dead(pid)  # type: ignore[no-untyped-call]


class _Service(Collector):
    """What is true of the whole service, and so the same from every web process."""

    def collect(self) -> Iterator[Metric]:
        try:
            found = [] if _database_is_silent() else [*_backlogs(), *_counters()]
        except DATABASE_DOWN:
            found = []
        yield GaugeMetricFamily("tatami_database_up", "Whether the database answered.", bool(found))
        yield from found


def _backlogs() -> Iterator[Metric]:
    count = GaugeMetricFamily(
        "tatami_due_work", "What waits for each job and each follower.", labels=["kind"]
    )
    age = GaugeMetricFamily("tatami_due_work_seconds", "How long the oldest has been due.", labels=["kind"])
    for kind, backlog in monitoring.backlogs().items():
        count.add_metric([kind], backlog.size)
        age.add_metric([kind], backlog.oldest_seconds)
    yield from (count, age)
    silence = GaugeMetricFamily(
        "tatami_worker_silence_seconds",
        "Since a worker of this queue last took a wake-up.",
        labels=["queue"],
    )
    for queue, seconds in queue_liveness.silences().items():
        silence.add_metric([queue], seconds)
    yield silence
    downtime = service_time.present().downtime / 1000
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
