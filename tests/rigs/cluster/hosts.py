"""Hosts on a bridge. `benchmarks/chaos` gives the whole run a network, mounts and processes of its own."""

import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil

from config.local.parts import Part
from tests.rigs.served import kill

_NOBODYS_MAC = "02:00:00:00:00:01"
# Each host has its own name, data and configuration.
_ENTER = """hostname "$0" && mount --bind var/lib /var/lib &&
for folder in etc/patroni etc/redis etc/haproxy; do [ ! -d $folder ] || mount --bind $folder /$folder; done &&
exec "$@" """


def ip(line: str) -> None:
    subprocess.run(["ip", *line.split()], check=True)


def make_network(own_address: str, hosts_file: Path) -> None:
    # With any other interface in sight, this is the machine's own network.
    assert [*psutil.net_if_addrs()] == ["lo"], "Run this through benchmarks/chaos."
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/run"], check=True)
    subprocess.run(["mount", "--bind", hosts_file, "/etc/hosts"], check=True)
    for line in ("link add lan type bridge", f"addr add {own_address}/24 dev lan", "link set lan up"):
        ip(line)
    ip("link set lo up")


class Host:
    """Like systemd, it starts again any service that ends."""

    def __init__(self, name: str, address: str, scratch: Path) -> None:
        self.name, self.address, self.root = name, address, scratch / name
        (self.root / "var/lib").mkdir(parents=True)
        self._services: dict[str, Part] = {}
        self._on = True
        self._lock = threading.Lock()
        ip(f"netns add {name}")
        ip(f"link add {name} type veth peer name eth0 netns {name}")
        ip(f"link set {name} master lan up")
        for line in (f"addr add {address}/24 dev eth0", "link set eth0 up", "link set lo up"):
            ip(f"-n {name} {line}")

    def command(self, *words: object) -> list[str]:
        inside = ["ip", "netns", "exec", self.name, "unshare", "--uts", f"--wd={self.root}"]
        return [*inside, "sh", "-c", _ENTER, self.name, *map(str, words)]

    def start(self, service: str, command: Sequence[object], env: Mapping[str, str]) -> None:
        log = (self.root.parent / f"{self.name}-{service}.log").open("a")
        with self._lock:
            self._services[service] = Part(service, self.command(*command), env, log)
            self._services[service].start()

    def stop(self, service: str, *, gently: bool = True) -> None:
        with self._lock:
            part = self._services.pop(service, None)
        if part and part.process and gently:
            part.process.terminate()
            part.process.wait()
        if part:
            part.kill()

    def restart_what_has_ended(self) -> None:
        with self._lock:
            for part in self._services.values():
                if self._on and not part.alive():
                    part.start()

    def power_off(self) -> None:
        """The link goes first, so that no peer is told that its connections have closed."""
        with self._lock:
            self._on = False
        ip(f"link set {self.name} down")
        while pids := subprocess.check_output(["ip", "netns", "pids", self.name]).split():
            kill([process for process in psutil.process_iter() if str(process.pid).encode() in pids])
        # A machine that has lost power remembers no connection.
        subprocess.run(self.command("ss", "--tcp", "--kill", "--all"), capture_output=True)

    def power_on(self) -> None:
        ip(f"link set {self.name} up")
        self._on = True

    @contextmanager
    def cut_off_from(self, others: Sequence["Host"]) -> Iterator[None]:
        """Packets vanish in both directions, as each side sends them to a card that does not exist."""
        pairs = [pair for other in others for pair in ((self, other), (other, self))]
        for here, there in pairs:
            ip(f"-n {here.name} neighbour replace {there.address} lladdr {_NOBODYS_MAC} dev eth0")
        try:
            yield
        finally:
            for here, there in pairs:
                ip(f"-n {here.name} neighbour delete {there.address} dev eth0")
