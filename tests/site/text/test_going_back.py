"""In a browser, on the project that release 0.1.0 stored."""

import gzip
from pathlib import Path

from playwright.sync_api import expect

from tests.support.server import PASSWORD, PHONE, open_page, run

STORED = Path(__file__).parents[2] / "upgrades" / "0.1.0" / "onoma.sqlite3.gz"


def test_a_marked_text_is_downloaded_and_survives_back(tmp_path, start_server, browser):
    (data := tmp_path / "data").mkdir()
    (data / "onoma.sqlite3").write_bytes(gzip.decompress(STORED.read_bytes()))
    # The stored database is SQLite's, whatever the other tests run on.
    server, problems = start_server("--no-worker", DATABASE_URL="", REDIS_URL=""), []
    assert run("password", "lead", "--data", data, input=PASSWORD + "\n").returncode == 0
    page = open_page(browser, problems, **PHONE)
    page.set_default_timeout(300_000)  # The first call on a machine compiles the engine.
    page.goto(f"{server.url}/projects/1/try/text/")
    page.fill("[name=username]", "lead")
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Sign in").click()

    page.fill("[name=text]", text := "Նա ապրում է Վրաստանում։")
    page.get_by_role("button", name="Mark the names").click()
    page.get_by_role("heading", name="1 name found").wait_for()
    page.get_by_role("link", name="Spell a name").click()
    page.get_by_role("button", name="Spell it").wait_for()
    page.go_back()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the names").click()
    assert "\tGeorgia\t0.9500\tglossary" in Path(download.value.path()).read_text("utf-8")
    expect(page.locator("[name=text]")).to_have_value(text)
    assert problems == []
