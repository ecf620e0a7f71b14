"""An erasure reaches the database's files, the backups that Onoma made, and later restores."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.db import connection

from annotator import migrations
from annotator.backups import compacting, restoring, saving, scrubbing
from annotator.models import Erasure, Membership, Project
from annotator.services.projects import erasure
from tests.support import services
from tests.support.campaign.browser import Browser
from tests.support.cast import Informant
from tests.support.server import clean_environment

RELEASE = Path(__file__).parents[2] / "upgrades" / "0.1.0"
NAME = "Zabel Yesayan"
LATER_MIGRATION = """
from django.db import migrations, models

def fill(apps, schema_editor):  # With no .using(), as most are written.
    apps.get_model("annotator", "Membership").objects.update(later=models.F("name"))

class Migration(migrations.Migration):
    dependencies = [{!r}]
    operations = [
        migrations.AddField("membership", "later", models.TextField(default="")),
        migrations.RunPython(fill),
    ]
"""
KILLED_WHILE_FILLING = """
import os, signal
from annotator import cli
from annotator.backups import tables
tables.{} = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
cli.main()
"""


def holding(text, folder):
    """The files that hold it, packed or not."""

    def contents(path):
        if path.suffix != ".zip":
            return path.read_bytes()
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    files = [path for path in folder.rglob("*") if path.is_file()]
    return sorted(path.name for path in files if text.encode() in contents(path))


def released_database(data):
    data.mkdir()
    stored = gzip.decompress((RELEASE / "onoma.sqlite3.gz").read_bytes())
    (data / "onoma.sqlite3").write_bytes(stored)


def names_in(backup):
    with restoring.in_scratch(backup):
        return set(Membership.objects.values_list("name", flat=True))


@pytest.fixture
def data(transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path / "cache"))
    return tmp_path


def test_after_a_withdrawal_and_a_stop_no_file_holds_the_answers(tmp_path, start_server, db):
    released_database(tmp_path / "data")
    server = start_server("--no-worker", DATABASE_URL="")
    [backup] = server.data.glob("backups/before-upgrade-*.zip")
    assert {backup.name, "onoma.sqlite3"} <= {*holding("Hagop", server.data)}

    informant = Browser([server.port])
    page = informant.get(json.loads((RELEASE / "expected.json").read_bytes())["link"]).location
    informant.get(f"{page}profile/erase/")
    reply = informant.post(f"{page}profile/erase/", {"erase": "answers", "understood": "on"})
    assert "answers are deleted" in reply.text
    assert server.stop() == 0
    assert holding("Hagop", server.data) == holding("Informant", server.data) == []
    assert backup.name in holding("Narek", server.data)
    assert names_in(backup) == {"lead"}


def test_backups_lose_a_removed_sheet(data, lead, informant):
    sheet = lead.add_sheet("name,born\nԶաբել Եսայան,1878\n".encode())
    informant.tell("Զաբել Եսայան", NAME)
    backup = saving.save_before("restore")
    assert holding(NAME, data) == holding('1878"', data) == [backup.name]
    erasure.remove_sheet(sheet, lead.member)
    scrubbing.scrub()
    assert holding(NAME, data) == holding('1878"', data) == []


def test_backups_lose_an_erased_name_and_a_deleted_project_and_nothing_else(data, lead, outsider):
    untouched = saving.save_before("upgrade")
    before = untouched.read_bytes()
    speaker = Informant.invited_by(lead, NAME)
    speaker.tell("Արամ", "Aram")
    backup = saving.save_before("restore")
    (damaged := backup.with_name("before-restore-0.zip")).write_bytes(backup.read_bytes()[:-50])

    erasure.erase_name(speaker.member, by=lead.member)
    scrubbing.scrub()
    assert (holding(NAME, data), holding("Aram", data)) == ([], [backup.name])
    assert (untouched.read_bytes(), damaged.exists()) == (before, False)

    untouched.unlink()
    lead.post("delete-project", name=lead.project.name)
    scrubbing.scrub()
    assert names_in(backup) == {outsider.member.name}
    assert not Erasure.objects.filter(is_compacted=False)


def test_a_restore_brings_back_a_project_but_not_someone_who_withdrew(data, lead, informant):
    speaker = Informant.invited_by(lead, NAME)
    speaker.tell("Արամ", "Aram")
    saving.save(data / "own.zip")
    erasure.withdraw(speaker.member, by=lead.member)
    erasure.delete_project(lead.project)
    # As if from another site, where the same id was someone else's.
    stranger = {"subject_id": informant.member.pk, "subject_created_at": lead.project.created_at}
    Erasure.objects.create(kind=Erasure.Kind.ANSWERS, **stranger)
    with restoring.opened(data / "own.zip") as source:
        assert restoring.restore(source) == 1
    assert set(Project.objects.get().members.all()) == {lead.member, informant.member}
    assert not Project.objects.get().entries.exists()


@services.on_services
def test_postgresql_keeps_no_dead_row_of_an_erased_name(data, lead):
    def is_stored():
        with connection.cursor() as cursor:
            cursor.execute("CHECKPOINT")
            file = "pg_read_binary_file(pg_relation_filepath('annotator_membership'))"
            return NAME.encode() in bytes(cursor.execute(f"SELECT {file}").fetchone()[0])

    erasure.erase_name(Informant.invited_by(lead, NAME).member, by=lead.member)
    assert is_stored()
    compacting.compact()
    assert not is_stored()


def test_a_released_backup_goes_through_later_data_migrations(data, settings, monkeypatch):
    from django.db.migrations.loader import MigrationLoader

    [last] = MigrationLoader(None).graph.leaf_nodes("annotator")
    shutil.copytree(Path(migrations.__file__).parent, data / "later_migrations")
    (data / "later_migrations" / "9999_later.py").write_text(LATER_MIGRATION.format(last))
    monkeypatch.syspath_prepend(data)
    settings.MIGRATION_MODULES = {"annotator": "later_migrations"}
    later = MigrationLoader(None).project_state().apps.get_model("annotator", "Membership")
    with restoring.opened(RELEASE / "backup.zip") as source:
        assert [later(*row).later for row in source(later)] == ["lead", "Informant"]


@pytest.mark.parametrize(
    ("step", "command"),
    [("rows_of", ["backup", "."]), ("fill", ["restore", RELEASE / "backup.zip"])],
    ids=["backup", "restore"],
)
def test_a_killed_backup_or_restore_leaves_no_file(tmp_path, step, command):
    released_database(tmp_path / "data")
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_WHILE_FILLING.format(step), *command, "--data", "data"],
        cwd=tmp_path,
        env=clean_environment(TMPDIR=str(tmp_path)),
    )
    assert killed.returncode == -signal.SIGKILL
    left = {path.name.partition(".")[0] for path in tmp_path.rglob("*")}
    assert left <= {"data", "onoma", "secret-key"}


def test_the_next_backup_deletes_a_draft_that_was_abandoned(data):
    abandoned, being_written = (data / f"{saving.DRAFT}{8 * letter}" for letter in "ab")
    for path in (abandoned, being_written, other := data / ".notes.zip.20240101"):
        path.touch()
    for path in (abandoned, other):
        os.utime(path, (0, 0))
    saving.save(data / "today.zip")
    assert set(data.iterdir()) == {being_written, other, data / "today.zip"}
