"""`onoma backup`, `onoma restore`, upgrades and `onoma password`, as real processes."""

import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import services
from tests.support.campaign import audit
from tests.support.campaign.browser import Browser
from tests.support.campaign.installation import installed
from tests.support.campaign.people import Lead, answering
from tests.support.server import TRAINING_SECONDS, clean_environment, query, run, wait_for

ANSWERS = "SELECT count(*) FROM annotator_entry WHERE question_id IS NOT NULL"


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """A site on SQLite with a model, and a backup that was made while people answered."""
    folder = tmp_path_factory.mktemp("live")
    with installed(folder, folder, on_services=False) as site:
        lead, data = Lead(site), site.sites[0].data
        informants = lead.invite(2)
        trained = "SELECT 1 FROM annotator_project WHERE model_run_id IS NOT NULL"
        wait_for(lambda: site.query(trained), TRAINING_SECONDS)
        with answering(informants, 0.3):
            before = wait_for(lambda: site.query(ANSWERS)[0][0])
            made = run("backup", folder, "--data", data)
        assert made.returncode == 0, made.stderr
        assert audit.lost_and_doubled(site, informants) == (0, 0)
        [file] = folder.glob("onoma-*.zip")
        yield SimpleNamespace(**locals())


def tables(backup):
    with zipfile.ZipFile(backup) as archive:
        names = [name for name in archive.namelist() if name.endswith(".jsonl")]
        return {name: list(map(json.loads, archive.open(name))) for name in names}


def succeeds(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result


def refusal(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def python(code, data):
    variables = clean_environment(ONOMA_DATA=str(data), DJANGO_SETTINGS_MODULE="annotator.settings")
    subprocess.run(
        [sys.executable, "-c", f"import django; django.setup(); {code}"], env=variables, check=True
    )


def test_a_backup_moves_a_site_to_postgresql_unchanged(live, tmp_path, start_server):
    url = services.postgresql().new_database()
    there = {"env": clean_environment(DATABASE_URL=url, ONOMA_DATA=str(tmp_path / "there"))}
    succeeds("restore", live.file, **there)
    succeeds("backup", tmp_path / "again.zip", **there)
    first, again = tables(live.file), tables(tmp_path / "again.zip")
    # A job that was running has gone back to the queue.
    del first["annotator.job.jsonl"], again["annotator.job.jsonl"]
    assert first == again
    assert first["annotator.modelfile.jsonl"]
    assert query(ANSWERS, None, url)[0][0] >= live.before

    browser = Browser([start_server("--no-worker", DATABASE_URL=url).port])
    browser.get("/sign-in/")
    browser.post("/sign-in/", {"username": "lead", "password": "a long password"})
    made = browser.post(f"{live.lead.project}people/", {"name": "Newcomer"})
    assert "/join/" in browser.get(made.location).text


def test_a_backup_is_private_and_holds_no_session(live):
    assert live.file.stat().st_mode & 0o077 == 0
    assert not {"sessions.session.jsonl", "annotator.secret.jsonl"} & set(tables(live.file))


def test_restoring_under_a_running_site_must_be_asked_for_and_keeps_what_it_replaces(live):
    live.lead.browser.post(f"{live.lead.project}people/", {"name": "Latecomer"})
    [(last_id,)] = live.site.query("SELECT max(id) FROM annotator_membership")
    assert "--replace" in refusal("restore", live.file, "--data", live.data)
    succeeds("restore", live.file, "--data", live.data, "--replace")

    made = live.lead.browser.post(f"{live.lead.project}people/", {"name": "Newcomer"})
    page = live.lead.browser.get(made.location).text
    assert ("Speaker 1" in page, "Latecomer" in page) == (True, False)
    assert live.site.query("SELECT max(id) FROM annotator_membership")[0][0] > last_id
    [kept] = live.data.glob("backups/before-restore-*.zip")
    assert "Latecomer" in str(tables(kept)["annotator.membership.jsonl"])


@services.on_services
def test_postgresql_is_backed_up_and_restored_while_people_answer():
    services.postgresql()  # Skips if it is not installed.
    with (
        tempfile.TemporaryDirectory() as name,
        installed(Path(name), Path(name), on_services=True, workers=0) as site,
    ):
        informants, file = Lead(site).invite(3), Path(name, "live.zip")
        there = {"env": clean_environment(DATABASE_URL=site.postgresql.url(), ONOMA_DATA=name)}
        with answering(informants, 0.2):
            succeeds("backup", file, **there)
            succeeds("restore", file, "--replace", **there)
            [(restored,)] = site.query(ANSWERS)
            wait_for(lambda: site.query(ANSWERS)[0][0] > restored + 3)
        assert audit.lost_and_doubled(site, informants)[1] == 0


def test_a_damaged_or_later_backup_changes_nothing(live, tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes(live.file.read_bytes()[:-100])
    assert "damaged" in refusal("restore", cut, "--data", live.data, "--replace")
    with zipfile.ZipFile(live.file) as old, zipfile.ZipFile(tmp_path / "new.zip", "w") as new:
        manifest = json.loads(old.read("manifest.json")) | {"migrations": [["annotator", "later"]]}
        new.writestr("manifest.json", json.dumps(manifest))
    assert "later release" in refusal("restore", new.filename, "--data", live.data, "--replace")
    with zipfile.ZipFile(live.file) as old, zipfile.ZipFile(tmp_path / "part.zip", "w") as part:
        for name in old.namelist():
            part.writestr(name, b"" if name == "annotator.entry.jsonl" else old.read(name))
    assert "damaged" in refusal("restore", part.filename, "--data", live.data, "--replace")
    assert live.site.query(ANSWERS)[0][0] >= live.before


def test_a_new_installation_gives_no_question_an_id_that_a_phone_may_hold(live, tmp_path):
    [(last_given,)] = live.site.query("SELECT max(id) FROM annotator_question")
    succeeds("restore", live.file, "--data", tmp_path)
    counter = "SELECT seq FROM sqlite_sequence WHERE name = 'annotator_question'"
    assert query(counter, tmp_path)[0][0] > last_given + 1000


def test_a_backup_cannot_overwrite_the_database(live):
    assert ".zip" in refusal("backup", live.data / "onoma.sqlite3", "--data", live.data)


def test_an_upgrade_backs_up_first_and_the_older_backup_restores(tmp_path, start_server):
    """An earlier release is played by a database that lacks the table of sessions."""
    (data := tmp_path / "data").mkdir()
    python(
        "from django.core.management import call_command as do; do('migrate', verbosity=0);"
        "from django.contrib.auth.models import User; User.objects.create_user('early');"
        "do('migrate', 'sessions', 'zero', verbosity=0)",
        data,
    )
    start_server("--no-worker", DATABASE_URL="").stop()
    [backup] = data.glob("backups/before-upgrade-*.zip")
    succeeds("restore", backup, "--data", tmp_path / "other")
    assert query("SELECT username FROM auth_user", tmp_path / "other") == [("early",)]


def test_a_password_is_reset_from_the_shell(live):
    def reset(name, typed):
        return run("password", name, "--data", live.data, input=typed + "\n")

    assert "Accounts: lead" in reset("laed", "another long one").stderr
    assert "too short" in reset("lead", "x1").stderr
    assert reset("lead", "another long one").returncode == 0
    assert live.lead.browser.get(live.lead.project).status == 302
    signed_in = live.lead.browser.post(
        "/sign-in/", {"username": "lead", "password": "another long one"}
    )
    assert signed_in.status == 302
