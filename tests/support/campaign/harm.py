"""The faults, and a process manager that starts again whatever has died."""

import contextlib
import os
import random
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from celery import Celery

from tests.support.campaign.installation import PATIENCE, Installation, Site
from tests.support.local_services import children_of, wait_for

DISK_MEGABYTES = 600
FULL_SECONDS = (1.5, 4)


@dataclass
class Harm:
    site: Installation
    # None where this user may not mount one.
    small_disk: Path | None
    rng: random.Random

    def faults(self) -> dict[str, Callable[[], None]]:
        found = {
            "worker killed": self.kill_worker,
            "web server killed": self.kill_web_server,
            "messages delivered twice": self.deliver_twice,
        }
        if self.site.redis and self.site.postgresql:
            found["Redis killed"] = self.site.redis.kill
            found["PostgreSQL killed"] = self.site.postgresql.kill
        if self.small_disk:
            found["disk filled"] = self.fill_disk
        return found

    def kill_worker(self) -> None:
        """One that has a job, if any has."""
        workers = wait_for(lambda: [w for s in self.site.sites for w in _workers(s)], PATIENCE)
        running = self.site.query("SELECT worker FROM annotator_job WHERE state = 'running'")
        busy = [pid for pid in workers if any(name.endswith(f":{pid}") for (name,) in running)]
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.rng.choice(busy or workers), signal.SIGKILL)

    def kill_web_server(self) -> None:
        """The first process, which takes the others with it, or one of those."""
        site = self.rng.choice(self.site.sites)
        others = children_of(pid, "serve$") if (pid := site.pid) else []
        if others and self.rng.random() < 0.3:
            os.kill(others[0], signal.SIGKILL)
        else:
            site.kill()

    def deliver_twice(self) -> None:
        """For jobs that are waiting, running and finished."""
        latest = self.site.query("SELECT id FROM annotator_job ORDER BY id DESC LIMIT 4")
        with Celery(broker=self.site.broker_url, set_as_current=False) as sender:
            for job in 2 * latest:
                sender.send_task("onoma.run_job", job, queue="onoma", ignore_result=True)

    def fill_disk(self) -> None:
        assert self.small_disk
        filler = self.small_disk / "filler"
        end = time.monotonic() + self.rng.uniform(*FULL_SECONDS)
        with filler.open("wb", buffering=0) as file:
            # Again and again, to take whatever is freed meanwhile.
            while time.monotonic() < end:
                with contextlib.suppress(OSError):
                    while file.write(bytes(2**20)):
                        pass
                time.sleep(0.1)
        filler.unlink()


@contextlib.contextmanager
def small_disk(folder: Path) -> Iterator[Path | None]:
    """Mounts one on the folder, if this user may."""
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MEGABYTES}m", "tmpfs", str(folder)]
    if subprocess.run(mount, capture_output=True).returncode:
        yield None
        return
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def kept_running(site: Installation) -> Iterator[None]:
    """As systemd or Docker would: the same command again, and nothing else."""
    stop = threading.Event()

    def keep() -> None:
        while not stop.wait(1):
            for process in site.processes:
                if not process.pid:
                    process.start()

    keeper = threading.Thread(target=keep)
    keeper.start()
    try:
        yield
    finally:
        stop.set()
        keeper.join()


def _workers(site: Site) -> list[int]:
    return children_of(pid, "worker$") if (pid := site.pid) else []
