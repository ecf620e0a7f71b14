"""Real `onoma serve` processes, on SQLite or on PostgreSQL and Redis."""

import os
import re
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg

from tests.support.local_services import (
    PostgreSQL,
    Process,
    Redis,
    children_of,
    free_port,
    wait_for,
)

# The first start on a machine compiles the engine.
PATIENCE = 300


class Site(Process):
    def __init__(self, data: Path, log: Path, variables: dict[str, str], *options: str) -> None:
        self.data, self.port = data, free_port()
        ours = ("ONOMA_", "DJANGO_", "DATABASE_", "REDIS_")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        serve = [sys.executable, "-m", "annotator", "serve", "--port", self.port, "--data", data]
        super().__init__([*serve, *options], log, inherited | variables)

    def workers_megabytes(self) -> float:
        (worker,) = children_of(self.pid or 0, "worker")
        status = Path(f"/proc/{worker}/status").read_text()
        return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024


@dataclass
class Installation:
    sites: list[Site] = field(default_factory=list)
    postgresql: PostgreSQL | None = None
    redis: Redis | None = None

    @property
    def processes(self) -> list[Process]:
        return [each for each in (self.postgresql, self.redis, *self.sites) if each]

    @property
    def ports(self) -> list[int]:
        return [site.port for site in self.sites]

    @property
    def broker_url(self) -> str:
        file = self.sites[0].data / "broker.sqlite3"
        return self.redis.url if self.redis else f"sqla+sqlite:///{quote(str(file))}"

    @property
    def first_run_path(self) -> str:
        return str(re.findall(r"/first-run/\S+", self.sites[-1].log.read_text())[-1])

    def query(self, sql: str) -> list[Any]:
        if self.postgresql:
            with psycopg.connect(self.postgresql.url(), connect_timeout=5) as server:
                return server.execute(sql).fetchall()
        with (
            closing(sqlite3.connect(self.sites[0].data / "onoma.sqlite3", timeout=20)) as file,
            file,
        ):
            return file.execute(sql).fetchall()

    def unfinished_jobs(self) -> list[Any]:
        return self.query("SELECT kind FROM annotator_job WHERE state IN ('queued', 'running')")

    def wait_for_jobs(self) -> None:
        wait_for(lambda: not self.unfinished_jobs(), PATIENCE)


@contextmanager
def installed(
    folder: Path, disk: Path, *, on_services: bool, workers: int = 2
) -> Iterator[Installation]:
    """One site on SQLite, or two on the services, each with its own data folder.

    The first `workers` of them have a worker. The database is on `disk`.
    """
    found = Installation()
    folder.chmod(0o755)
    with ExitStack() as running:
        if on_services:
            found.postgresql = PostgreSQL(disk / "postgresql", folder / "postgresql.log")
            found.redis = Redis(folder / "redis.log")
            for server in (found.postgresql, found.redis):
                running.callback(server.stop)
                server.start()
                wait_for(server.is_up)
            variables = {"DATABASE_URL": found.postgresql.url(), "REDIS_URL": found.redis.url}
            folders = [folder / "first", folder / "second"]
        else:
            variables, folders = {}, [disk / "data"]
        for number, data in enumerate(folders):
            options = ["--worker" if number < workers else "--no-worker"]
            options += ["--processes", "1"] if on_services else []
            found.sites.append(Site(data, folder / f"{data.name}.log", variables, *options))
        for site in found.sites:
            running.callback(site.stop)
            _start(site)
        yield found


def _start(site: Site) -> None:
    site.start()
    wait_for(lambda: "Ctrl-C" in site.log.read_text() or not site.pid, PATIENCE)
    if not site.pid:
        raise RuntimeError(site.log.read_text())
