"""What goes wrong on a cluster. Each trouble ends with every host well again."""

import itertools
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

import psycopg
from psycopg.conninfo import make_conninfo

from tests.rigs.cluster.cluster import TATAMI, Cluster, until
from tests.rigs.cluster.hosts import Host

SECONDS = 10
"""Longer than a prompt player's clock and than any hold on deadlines, so that lost time is a timeout."""
SKEW_SECONDS = 30
# Without the events that the restore itself has added.
_VERSIONS = "SELECT substr(stream, 3), max(version) FROM event WHERE stream ^@ 'm:' AND at < %s GROUP BY 1"

Rewound = Callable[[float, dict[str, int]], object]
"""Is told when a backup began, and the version of each match in it."""


class Troubles:
    """One that elects a primary returns the seconds that Patroni took."""

    def __init__(self, cluster: Cluster, rewound: Rewound) -> None:
        self._cluster, self._rewound = cluster, rewound
        self._apps = itertools.cycle(cluster.apps)
        self.by_name: dict[str, Callable[[], float | None]] = {
            "failover": self.fail_over,
            "switchover": self.switch_over,
            "split-primary": self.split_primary,
            "cut-off-app": self.cut_off_app,
            "dead-app": lambda: self.lose(next(self._apps)),
            "dead-standby": lambda: self.lose(self._cluster.await_databases()[1]),
            "dead-witness": lambda: self.lose(cluster.witness),
            "clock-ahead": partial(self.skew, SKEW_SECONDS),
            "clock-behind": partial(self.skew, -SKEW_SECONDS),
            "proxy-down": self.stop_proxy,
            "late-pooler": self.start_before_pooler,
            "upgrade": self.upgrade,
            "restore": self.restore,
        }

    def fail_over(self) -> float:
        primary, standby = self._cluster.await_databases()
        began = time.monotonic()
        primary.power_off()
        took = self._await_promotion(standby) - began
        time.sleep(SECONDS / 2)
        primary.power_on()
        self._heal()
        return took

    def switch_over(self) -> float:
        primary, standby = self._cluster.await_databases()
        began = time.monotonic()
        self._cluster.http.post(
            f"http://{primary.name}:8008/switchover",
            json={"leader": primary.name, "candidate": standby.name},
            auth=("patroni", self._cluster.secrets["ADMIN_PASSWORD"]),
            timeout=60,
        )
        took = self._await_promotion(standby) - began
        self._heal()
        return took

    def split_primary(self) -> float:
        """The app hosts can still reach it."""
        primary, standby = self._cluster.await_databases()
        began = time.monotonic()
        with primary.cut_off_from([standby, self._cluster.witness]):
            took = self._await_promotion(standby) - began
        self._heal()
        return took

    def cut_off_app(self) -> None:
        with next(self._apps).cut_off_from(self._cluster.databases):
            time.sleep(1.5 * SECONDS)
        self._heal()

    def lose(self, host: Host) -> None:
        host.power_off()
        time.sleep(SECONDS)
        host.power_on()
        self._heal()

    def skew(self, seconds: int) -> None:
        self._cluster.set_clock(host := next(self._apps), seconds)
        time.sleep(SECONDS)
        self._cluster.set_clock(host, 0)

    def stop_proxy(self) -> None:
        self._cluster.proxy.stop("haproxy", gently=False)
        time.sleep(SECONDS)
        self._cluster.start_proxy()

    def start_before_pooler(self) -> None:
        """One app host goes through a transaction pooler for a while, and is started before that is up."""
        cluster, app = self._cluster, next(self._apps)
        primary, _ = cluster.await_databases()
        direct = cluster.env["DATABASE_URL"]
        pooled = direct.replace("db1:5432,db2:5432", f"{primary.name}:6432")
        app.stop("tatami")
        cluster.start_app(app, DATABASE_URL=pooled, TATAMI_DIRECT_DATABASE_URL=direct)
        time.sleep(SECONDS / 2)
        cluster.start_pooler(primary)
        cluster.await_app(app)
        time.sleep(SECONDS / 2)
        app.stop("tatami")
        primary.stop("pgbouncer")
        cluster.start_app(app)
        cluster.await_app(app)

    def upgrade(self) -> None:
        """To this source, from whatever runs now: migrate, and then restart one host at a time."""
        self._cluster.program = TATAMI
        self._cluster.run("migrate", "--verbosity=0")
        for host in self._cluster.apps:
            time.sleep(SECONDS / 2)
            host.stop("tatami")
            self._cluster.start_app(host)
            self._cluster.await_app(host)

    def restore(self) -> None:
        """Play goes on after the backup, and the clients stay."""
        cluster, file, began = self._cluster, self._cluster.scratch / "backup.dump", time.time()
        cluster.run("backup", file)
        time.sleep(SECONDS / 2)
        for host in cluster.apps:
            host.stop("tatami")
        stopped = datetime.now(UTC)
        url = make_conninfo(cluster.env["DATABASE_URL"], target_session_attrs="read-write")
        with psycopg.connect(url, dbname="postgres", autocommit=True) as server:
            server.execute("DROP DATABASE tatami WITH (FORCE)")
            server.execute("CREATE DATABASE tatami")
        cluster.run("restore", file)
        file.unlink()
        with psycopg.connect(url) as database:
            self._rewound(began, dict(database.execute(_VERSIONS, [stopped])))
        for host in cluster.apps:
            cluster.start_app(host)
        self._heal()

    def _await_promotion(self, standby: Host) -> float:
        until(lambda: self._cluster.is_in_role(standby, "primary"))
        return time.monotonic()

    def _heal(self) -> None:
        self._cluster.await_databases()
        for host in self._cluster.apps:
            self._cluster.await_app(host)
