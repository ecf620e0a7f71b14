"""With no room to write, people can still read, and everyone is told why the rest fails."""

import errno
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from annotator.services.common import disk, rate_limits
from tests.site.api.test_api import ARAM, Program, failure


def refuse_writes(execute, sql, *more):
    if not sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
        return execute(sql, *more)
    with closing(sqlite3.connect(":memory:")) as tiny:
        tiny.execute("PRAGMA max_page_count = 1")
        try:
            tiny.execute("CREATE TABLE one_page_more (n)")
        except sqlite3.Error as error:
            raise OperationalError(str(error)) from error


@pytest.fixture
def full_disk(monkeypatch):
    def no_room(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "tempfile", SimpleNamespace(TemporaryFile=no_room))
    return connection.execute_wrapper(refuse_writes)


def test_health_says_that_the_disk_is_full(stranger, full_disk):
    with full_disk:
        reply = stranger.get("/health/")
    assert (reply.status_code, reply.json()) == (503, {"database": "full", "worker": "absent"})


def test_an_answer_is_to_be_sent_again_and_the_lead_can_export(lead, informant, full_disk):
    question = informant.ask()
    informant.tell("Արամ", "Aram")
    with full_disk:
        assert lead.export("pairs") == [["Արամ", "Aram"]]
        reply = informant.answer(question, outcome="skipped")
    assert (reply.status_code, "disk is full" in reply.text) == (503, True)


def test_rates_are_still_limited(db, full_disk):
    with full_disk:
        assert [rate_limits.count("someone", 2, now) for now in (0, 1, 2, 60)] == [0, 0, 58, 0]


def test_a_program_can_export_and_is_told_why_it_cannot_add(transactional_db, lead, full_disk):
    program = Program(lead, can_write="on")
    with full_disk:
        assert program.get("export").status_code == 200
        assert failure(program.post("pairs", pairs=[ARAM])) == (503, "unavailable")
