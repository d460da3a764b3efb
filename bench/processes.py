"""A server under test: a process of its own, on a core that the load generator keeps off."""

import contextlib
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.daemons import START_PATIENCE_S, free_port

ROOT = Path(__file__).resolve().parent.parent
# macOS cannot pin a process to a core.
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


@dataclass(frozen=True)
class Running:
    port: int
    folder: Path
    process: psutil.Process


def pin(process: psutil.Process, core: int) -> None:
    """Threads that the process starts later inherit this."""
    if CORES:
        process.cpu_affinity([CORES[core % len(CORES)]])


def unpin(root: psutil.Process) -> None:
    for process in (root, *root.children()) if CORES else ():
        with contextlib.suppress(psutil.NoSuchProcess):
            process.cpu_affinity(CORES)


def cpu_seconds(root: psutil.Process) -> float:
    """User and system time so far, with that of its children, living or not."""
    total = 0.0
    for process in (root, *root.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def environment_for(folder: Path, extra: Mapping[str, str]) -> dict[str, str]:
    """Nothing of the caller's own site may leak in."""
    private = ("HANOI_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(private)}
    ours = {"HANOI_DATA_DIR": str(folder), "HANOI_RATE_LIMITS": "off", "PYTHONPATH": str(ROOT)}
    return {**inherited, **ours, **extra}


@contextlib.contextmanager
def run(
    command: list[str], extra: Mapping[str, str], core: int = 0, first: list[str] | None = None
) -> Iterator[Running]:
    """Run a command that takes its port last, after `first` has prepared its folder."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="hanoi-bench-") as name:
        folder = Path(name)
        environment = environment_for(folder, extra)
        if first:
            subprocess.run(first, env=environment, check=True)
        child = subprocess.Popen(
            [*command, str(port)], cwd=folder, env=environment, stdout=subprocess.DEVNULL
        )
        try:
            process = psutil.Process(child.pid)
            pin(process, core)
            deadline = time.monotonic() + START_PATIENCE_S
            while not _answers(port):
                if child.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"{' '.join(command)} did not start.")
                time.sleep(0.05)
            yield Running(port, folder, process)
        finally:
            child.kill()
            child.wait()


def _answers(port: int) -> bool:
    """Listening is not enough: `serve` opens its port for a moment, to see that it is free."""
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 5) as probe:
        # Not HTTP, so the server refuses it without troubling its application.
        probe.sendall(b"?\r\n\r\n")
        return bool(probe.recv(1))
    return False
