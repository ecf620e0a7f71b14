"""PostgreSQL and Redis for the tests. With TEST_SERVICES=1 the whole site runs on them."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests.support.local_services import PostgreSQL, Redis, wait_for
from tests.support.programs import require

ON_SERVICES = os.environ.get("TEST_SERVICES") == "1"
on_services = pytest.mark.skipif(not ON_SERVICES, reason="it runs with `make test-services`")


@cache
def postgresql():
    """One server for all the tests, started by the first that asks."""
    require("postgres")
    return _started(PostgreSQL(_folder() / "postgresql", _folder() / "postgresql.log", "fsync=off"))


def new_redis():
    require("redis-server")
    return _started(Redis(_folder() / "redis.log"))


@cache
def variables_for(folder):
    """The same database and broker for every process that a test starts in this folder."""
    return {"DATABASE_URL": postgresql().new_database(), "REDIS_URL": new_redis().url}


@cache
def _folder():
    # Not pytest's own, which PostgreSQL's user cannot enter.
    folder = Path(tempfile.mkdtemp(prefix="onoma-services-"))
    folder.chmod(0o755)
    atexit.register(shutil.rmtree, folder)
    return folder


def _started(server):
    atexit.register(server.stop)
    server.start()
    wait_for(server.is_up)
    return server
