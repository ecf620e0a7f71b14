"""A real `onoma serve` process, and the steps that the browser tests share."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg

from tests.support import services
from tests.support.local_services import free_port, wait_for

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}
# Each web process takes seconds to load the engine. A later option overrides this.
ONE_PROCESS = ("--processes", 1)
PASSWORD = "a long password"
# The first training on a machine compiles the engine.
TRAINING_SECONDS = 300


def clean_environment(**variables):
    ours = ("ONOMA_", "DJANGO_", "DATABASE_", "REDIS_", "CELERY_")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | variables


def onoma(*arguments):
    return [sys.executable, "-m", "annotator", *map(str, arguments)]


def run(*arguments, env=None, **options):
    env = env or clean_environment()
    return subprocess.run(
        onoma(*arguments), env=env, capture_output=True, text=True, timeout=120, **options
    )


def query(sql, data, url=None):
    with closing(psycopg.connect(url) if url else sqlite3.connect(data / "onoma.sqlite3")) as db:
        return db.execute(sql).fetchall()


class Server:
    def __init__(self, folder, options=(), environment=None):
        self.data, self.port = folder / "data", free_port()
        self.url, self.log = f"http://127.0.0.1:{self.port}", folder / f"{self.port}.log"
        shared = services.variables_for(folder) if services.ON_SERVICES else {}
        self.environment = clean_environment(**shared | (environment or {}))
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                onoma("serve", "--port", self.port, "--data", self.data, *ONE_PROCESS, *options),
                env=self.environment,
                cwd=folder,
                stdout=log,
                stderr=log,
            )

    @property
    def output(self):
        return self.log.read_text()

    @property
    def first_run_link(self):
        return re.search(r"\S+/first-run/\S+", self.output)[0]

    def wait_until_up(self):
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.output

    def query(self, sql):
        return query(sql, self.data, self.environment.get("DATABASE_URL"))

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)


def open_page(browser, problems, **options):
    """A page in a browser of its own. Script errors and policy violations go in `problems`."""
    page = browser.new_context(**options).new_page()
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda said: "Security Policy" in said.text and problems.append(said.text))
    return page


def become_lead(page, server):
    page.goto(server.first_run_link)
    page.fill("[name=username]", "lead")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Create account").click()


def create_project(page, code):
    page.get_by_role("link", name="New project").click()
    page.select_option("#language", code)
    page.wait_for_selector(f"[name=language_code][value={code}]")
    page.get_by_role("button", name="Create project").click()


def invite(page, name):
    page.get_by_role("link", name="People", exact=True).click()
    page.fill("[name=name]", name)
    page.get_by_role("button", name="Make link").click()
    return page.input_value("#link")


def upload(page, kind, data):
    page.get_by_role("link", name="Uploads", exact=True).click()
    page.check(f"[name=kind][value={kind}]")
    page.set_input_files("#file", {"name": f"{kind}.tsv", "mimeType": "text/plain", "buffer": data})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Add to project").click()
    page.get_by_text(f"Added {kind}.tsv").wait_for()


def press(page, label):
    """Press a button of the informant's page, and wait for what replaces the question."""
    asked = page.query_selector("#stage > *")
    page.locator("#stage").get_by_text(label, exact=True).first.click()
    asked.wait_for_element_state("hidden")
