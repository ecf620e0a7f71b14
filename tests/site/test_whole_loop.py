"""Chromium against the real server and worker, from the first-run link to the TSV."""

from playwright.sync_api import expect

from bootstrapping import Model
from tests.support import server as steps
from tests.support.cast import as_tsv
from tests.support.server import PHONE, TRAINING_SECONDS, press

SPELLED = dict(zip("abcdefghijklmnopqrstuvwxyz", "աբկդեֆգհիջկլմնոպքրստյվվքյզ", strict=True))


def save(page):
    press(page, "Save")
    expect(page.get_by_role("status")).not_to_contain_text("Sending")
    if page.get_by_text("Save anyway").count():
        press(page, "Save anyway")
    expect(page.get_by_role("status")).to_contain_text("Saved")


def skip_to(page, kind):
    """For a word, one with spellings: those fetched before the first model have none."""
    wanted = ":has(.pick)" if kind == "verify" else ""
    while not page.locator(f"#question[data-kind={kind}]{wanted}").count():
        press(page, "Skip")
        page.wait_for_selector("#question")


def test_from_the_first_run_link_to_the_checked_pairs(browser, start_server, armenian):
    server, problems = start_server(), []
    lead = steps.open_page(browser, problems)
    steps.become_lead(lead, server)
    steps.create_project(lead, "hy")
    lead.get_by_role("link", name="Settings").click()
    lead.fill("[name=alphabet]", "ա բ գ դ ե զ")
    lead.select_option("[name=preset]", "fast")
    lead.get_by_role("button", name="Save settings").click()
    steps.upload(lead, "vocabulary", as_tsv(armenian.vocabulary))

    phone = steps.open_page(browser, problems, **PHONE)
    phone.goto(steps.invite(lead, "Informant"))
    phone.get_by_role("button", name="I agree").click()
    phone.wait_for_selector("#question")
    page_loads = []
    phone.on("load", page_loads.append)

    # The first task: names for letters, checked against the question.
    expect(phone.locator(".subject")).to_have_text("ա")
    phone.fill("#native", "Բաբկեն")
    phone.fill("#english", "Babken")
    press(phone, "Save")
    expect(phone.get_by_role("alert").first).to_contain_text("does not start with")
    phone.fill("#native", "Արամ")
    phone.fill("#english", "Aram")
    save(phone)
    skip_to(phone, "letter")
    expect(phone.locator(".subject")).to_have_text("բ")
    phone.fill("#native", "Բաբկեն")
    phone.fill("#english", "Babken")
    phone.get_by_text("Add another spelling").click()
    phone.keyboard.type("Papken")
    save(phone)
    press(phone, "Skip")
    expected = {("Արամ", "Aram"), ("Բաբկեն", "Babken"), ("Բաբկեն", "Papken")}

    # The second task: native spellings of English names.
    for _ in range(2):
        skip_to(phone, "english")
        english = phone.inner_text(".subject")
        native = "".join(SPELLED.get(letter, "") for letter in english.lower())
        phone.fill("#native", native)
        save(phone)
        expected.add((native, english))

    # Enough pairs start a mining run, unasked.
    steps.upload(lead, "pairs", as_tsv(armenian.pairs))
    expected |= set(armenian.pairs)
    lead.get_by_role("link", name="Overview").click()
    lead.wait_for_selector(".bands, #activity .error", timeout=TRAINING_SECONDS * 1000)
    assert lead.locator(".bands").is_visible(), server.output

    skip_to(phone, "verify")
    spelling = phone.locator(".pick").first.get_attribute("value")
    expected.add((phone.inner_text(".subject"), spelling))
    press(phone, spelling)
    for verdict in ("None of these", "Not a name"):
        skip_to(phone, "verify")
        press(phone, verdict)
    expect(phone.get_by_role("status")).to_contain_text("Not a name")
    assert not page_loads

    lead.get_by_role("link", name="Export", exact=True).click()
    with lead.expect_download() as download:
        lead.get_by_role("link", name="Download checked pairs").click()
    rows = download.value.path().read_text(encoding="utf-8").splitlines()
    assert sorted(tuple(row.split("\t")) for row in rows) == sorted(expected)

    with lead.expect_download() as download:
        lead.get_by_role("link", name="Download the model", exact=True).click()
    assert Model.load(download.value.path()).transliterate("Արամ")[0].spelling == "Aram"

    # Review works in place, and a ruling can be taken back.
    lead.get_by_role("link", name="Review").click()
    lead.get_by_label("Search").fill("papken")
    expect(lead.locator("tbody tr")).to_have_count(1)
    lead.get_by_role("button", name="Reject", exact=True).click()
    expect(lead.locator("tbody .badge").first).to_have_text("Rejected")
    lead.get_by_role("button", name="Undo").click()
    expect(lead.locator("tbody .badge").first).to_have_text("Typed by a person")

    assert not problems
    assert "Traceback" not in server.output
