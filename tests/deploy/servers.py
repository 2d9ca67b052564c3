"""Starts servers on loopback, and stops them."""

import re
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


def free_port() -> int:
    """A port for a server that must be told its port, and that sets SO_REUSEADDR.

    It is left in TIME_WAIT, so for a minute the system gives it to nobody who asks for any port.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            # The end that closes first is the one that waits.
            probe.accept()[0].close()
        return probe.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(what: str, probe: Callable[[], T | None], seconds: int = 60) -> T:
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)
    return found


@contextmanager
def running(command: Sequence[object], log: Path, **options: Any) -> Iterator[None]:
    """Runs `command` with its output in `log`, whose end pytest shows after a failure."""
    with log.open("w") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options)
    try:
        yield
    finally:
        process.terminate()
        try:
            process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        print(f"--- {log.name}\n{log.read_text()[-4000:]}")


@contextmanager
def maeul_serve(program: Path, folder: Path, log: Path, *flags: object) -> Iterator[str]:
    """Runs the local server in `folder`, and gives its address."""
    with running([program, "serve", "--port", 0, *flags], log, cwd=folder):
        address = re.compile(r"http://127\.0\.0\.1:\d+(?=\D)")
        yield wait_for("maeul serve", lambda: address.search(log.read_text()))[0]
