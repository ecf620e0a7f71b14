"""Real PostgreSQL and Redis servers on loopback, for the benchmarks and the tests."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import psycopg
import redis

T = TypeVar("T")
# PostgreSQL refuses to run as root.
OWNER = "nobody" if os.geteuid() == 0 else None


def find(name: str) -> str | None:
    """Debian keeps PostgreSQL's servers off the path."""
    by_version = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(by_version[-1]) if by_version else shutil.which(name)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(condition: Callable[[], T | None], seconds: float = 30) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not true after {seconds} s")
        time.sleep(0.2)
    return result


class Process:
    """A program that can be killed and started again. It adds its output to a log."""

    stop_signal = signal.SIGTERM

    def __init__(
        self, command: Sequence[object], log: Path, variables: Mapping[str, str] | None = None
    ) -> None:
        self.command, self.log = list(map(str, command)), log
        self.options: dict[str, Any] = {"env": variables, "cwd": "/"}
        self._running: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        return self._running.pid if self._running and self._running.poll() is None else None

    def start(self) -> None:
        with self.log.open("a") as log:
            self._running = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )

    def kill(self) -> None:
        if self._running:
            self._running.kill()
            self._running.wait()

    def stop(self) -> None:
        if self._running:
            self._running.send_signal(self.stop_signal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._running.wait(20)
            self.kill()


class Redis(Process):
    """It saves nothing, so a kill loses every message."""

    def __init__(self, log: Path) -> None:
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", log.parent]
        super().__init__([_required("redis-server"), *options], log)

    def is_up(self) -> bool:
        with contextlib.suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


class PostgreSQL(Process):
    stop_signal = signal.SIGINT

    def __init__(self, folder: Path, log: Path, *settings: str) -> None:
        """Any user must be able to reach the folder's parent."""
        self.port = free_port()
        folder.mkdir()
        if OWNER:
            shutil.chown(folder, OWNER)
        setup = ["-D", str(folder), "-U", "onoma", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(
            [_required("initdb"), *setup], user=OWNER, cwd="/", check=True, capture_output=True
        )
        options = ["-D", folder, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__([_required("postgres"), *options, *(f"--{s}" for s in settings)], log)
        self.options["user"] = OWNER

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://onoma@127.0.0.1:{self.port}/{database}"

    def is_up(self) -> bool:
        with contextlib.suppress(psycopg.Error), psycopg.connect(self.url()):
            return True
        return False

    def new_database(self, encoding: str = "UTF8") -> str:
        name = f"onoma_{uuid.uuid4().hex[:8]}"
        with psycopg.connect(self.url(), autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return self.url(name)

    def kill(self) -> None:
        """All its processes at once, as in a power cut."""
        if pid := self.pid:
            os.kill(pid, signal.SIGSTOP)
            for child in children_of(pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(child, signal.SIGKILL)
        super().kill()


def children_of(pid: int, command: str = ".") -> list[int]:
    listed = subprocess.run(["pgrep", "-P", str(pid), "-f", command], capture_output=True)
    return list(map(int, listed.stdout.split()))


def _required(name: str) -> str:
    if not (path := find(name)):
        raise FileNotFoundError(f"{name} is not installed")
    return path
