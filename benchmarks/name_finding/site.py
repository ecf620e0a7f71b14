"""A whole text marked, and linked to 600,000 titles, through a real server and its pages."""

import shutil
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.name_finding.data import text_lines
from benchmarks.report import Report
from bootstrapping.names.marking import batched_lines

_PIECE = 98_000  # characters; a request takes 100,000
_MENTIONS = 100
_PATIENCE = 1800  # seconds


def site(report: Report) -> None:
    from playwright.sync_api import sync_playwright

    harness: Any = import_module("tests.support.server")  # which has no type annotations
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = harness.Server(Path(folder))
        try:
            server.wait_until_up()
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(_PATIENCE * 1000)
            harness.become_lead(page, server)
            harness.create_project(page, "am")
            files = {
                "titles": "linking/titles.txt",
                "vocabulary": "text/am.txt",
                "pairs": "pairs/am/seeds.tsv",
            }
            for kind, name in files.items():
                harness.upload(page, kind, (report.data / name).read_bytes())
            busy = "SELECT 1 FROM annotator_job WHERE state = 'running' OR state = 'queued'"
            harness.wait_for(lambda: not server.query(busy), _PATIENCE)
            _mark(report, page, f"{server.url}/projects/1/try/text/")
            _link(report, page, f"{server.url}/projects/1/try/link/")
        finally:
            server.stop()


def _mark(report: Report, page: Any, url: str) -> None:
    seconds, names, linked = [], 0, 0
    for lines in batched_lines(text_lines(report.data, "am"), _PIECE):
        page.goto(url)
        page.fill("textarea[name=text]", "\n".join(lines))
        started = time.monotonic()
        page.get_by_role("button", name="Mark the names").click()
        page.get_by_role("heading", name="names found").wait_for()
        seconds.append(time.monotonic() - started)
        names += page.locator(".found tbody tr").count()
        linked += page.locator(".found .title").count()
    whole = f"{len(seconds)} pieces, {names:,} names; the first took {seconds[0]:.1f}"
    report.at_most("seconds to mark and link 100,000 characters", median(seconds), 30, whole)
    report.at_least("% of those names that get a title", 100 * linked / names, 95)


def _link(report: Report, page: Any, url: str) -> None:
    rows = (report.data / "linking" / "am.tsv").read_text("utf-8").splitlines()[-_MENTIONS:]
    shares = []
    for prefix in ("", "በ"):
        found = 0
        for mention, title in (row.split("\t") for row in rows):
            page.goto(f"{url}?name={prefix}{mention}")
            found += title in page.locator("td.name").all_inner_texts()
        shares.append(100 * found / len(rows))
    report.row("right title among 20: bare, with a prefix", shares)
