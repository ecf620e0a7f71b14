"""What only a real browser shows about typing names, on a Hebrew project at phone size."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.support import server as steps
from tests.support.accessibility import check
from tests.support.server import PHONE, Server, press, wait_for

numbers = itertools.count()


@pytest.fixture(scope="module")
def lead_page(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("typing"), ["--no-worker"])
    try:
        server.wait_until_up()
        page = steps.open_page(browser, [])
        steps.become_lead(page, server)
        yield page, server
    finally:
        server.stop()


@pytest.fixture
def open_phone(browser, lead_page):
    """The first question of a new project, with the posts that the page has made."""
    problems = []

    def open_(code, agrees=True):
        page, server = lead_page
        page.goto(server.url)
        steps.create_project(page, code)
        phone = steps.open_page(browser, problems, **PHONE)
        phone.link = steps.invite(page, f"Informant {next(numbers)}")
        phone.goto(phone.link)
        if not agrees:
            return phone
        phone.get_by_role("button", name="I agree").click()
        phone.wait_for_selector("#question")
        phone.wait_for_load_state()
        phone.posts = []
        phone.on("request", lambda sent: sent.method == "POST" and phone.posts.append(sent))
        return phone

    yield open_
    assert not problems


@pytest.fixture
def phone(open_phone):
    return open_phone("he")


def test_native_text_is_marked_isolated_and_not_corrected(phone):
    for element in (phone.locator("#native"), phone.locator(".subject bdi")):
        expect(element).to_have_attribute("lang", "he")
        expect(element).to_have_attribute("dir", "rtl")
    for box in ("#native", "#english"):
        expect(phone.locator(box)).to_have_attribute("autocorrect", "off")
        expect(phone.locator(box)).to_have_attribute("autocapitalize", "off")
        expect(phone.locator(box)).to_have_attribute("spellcheck", "false")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_enter_that_confirms_a_candidate_submits_nothing(phone):
    phone.fill("#english", "Tanaka")
    phone.focus("#native")
    input_method = phone.context.new_cdp_session(phone)
    composing = {"text": "たなか", "selectionStart": 3, "selectionEnd": 3}
    input_method.send("Input.imeSetComposition", composing)
    phone.keyboard.press("Enter")
    input_method.send("Input.insertText", {"text": "田中"})
    expect(phone.locator("#native")).to_have_value("田中")
    assert not phone.posts

    with phone.expect_request(lambda sent: sent.method == "POST"):
        phone.keyboard.press("Enter")


def test_letters_typed_with_altgr_all_arrive(phone):
    phone.focus("#english")
    keyboard = phone.context.new_cdp_session(phone)
    for letter in "Wałęsa":
        code = {"ł": "KeyL", "ę": "KeyE"}.get(letter)
        key = {"type": "keyDown", "key": letter, "text": letter}
        keyboard.send(
            "Input.dispatchKeyEvent", key | ({"code": code, "modifiers": 1} if code else {})
        )
    expect(phone.locator("#english")).to_have_value("Wałęsa")
    assert not phone.posts


def test_the_palette_types_a_name_and_stays_open(phone):
    phone.get_by_text("Hebrew letters").click()
    for letter in "אדדם":
        phone.locator(f"[data-letter='{letter}']").tap()
    for _ in range(2):
        phone.locator("[data-delete]").tap()
    phone.locator("[data-letter='ם']").tap()
    expect(phone.locator("#native")).to_have_value("אדם")
    phone.fill("#english", "Adam")
    press(phone, "Save")
    expect(phone.get_by_role("status")).to_contain_text("אדם – Adam")
    expect(phone.locator("[data-delete]")).to_be_visible()


def test_axe_finds_nothing_serious_in_the_consent_or_a_letter_with_its_palette(open_phone):
    phone = open_phone("pa", agrees=False)
    check(phone)
    phone.get_by_role("button", name="I agree").click()
    phone.get_by_text("Punjabi letters").click()
    check(phone)


def test_the_korean_palette_joins_letters_as_a_keyboard_does(open_phone):
    phone = open_phone("ko")
    phone.get_by_text("Korean letters").click()
    for keys, name in [
        ("ㄱㅣㅁㅈㅣㅇㅜㅓㄴ", "김지원"),
        ("ㄱㅣㅁㅁㅣㄴㅏ", "김미나"),
        ("ㅎㅡㅣㄷㅏㄹㄱ", "희닭"),
        ("ㄷㅏㄹㄱㅗㅏㄸㅏ", "달과따"),
        ("ㄱㅘㄴ⌫⌫ㅣ", "괴"),
        ("ㅇㅣㅓ", "이ㅓ"),
    ]:
        phone.fill("#native", "")
        for key in keys:
            button = "[data-delete]" if key == "⌫" else f"[data-letter='{key}']"
            phone.dispatch_event(button, "click")
        expect(phone.locator("#native")).to_have_value(name)
    phone.fill("#english", "Ieo")
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("outside any syllable. (ㅓ)")


def test_the_ethiopic_palette_has_a_row_for_each_consonant(open_phone):
    phone = open_phone("am")
    phone.get_by_text("Amharic letters").click()
    ha, ho, me, mo = (phone.locator(f"[data-letter={key}]").bounding_box() for key in "ሀሆመሞ")
    assert (ha["y"], me["y"], ha["x"], ho["x"]) == (ho["y"], mo["y"], me["x"], mo["x"])


def test_spellings_in_one_box_are_parted_with_a_tap(phone):
    phone.fill("#native", "אדם")
    phone.fill("#english", "Adam, Adem")
    press(phone, "Save")
    phone.get_by_text("Make them separate spellings").tap()
    press(phone, "Save")
    expect(phone.get_by_role("status")).to_contain_text("Saved")
    expect(phone.locator("#status [lang=en]")).to_have_text(["Adam", "Adem"])


def test_switching_language_keeps_what_was_typed_and_agrees_to_nothing(open_phone):
    phone = open_phone("he", agrees=False)
    phone.fill("#dialect", "Haifa")
    phone.check("[name=wants_credit]")
    phone.get_by_text("Français").tap()
    expect(phone.locator("h1")).to_contain_text("hébreu")
    expect(phone.locator("#dialect")).to_have_value("Haifa")
    expect(phone.locator("[name=wants_credit]")).to_be_checked()


def test_a_withdrawal_leaves_nothing_on_any_device(browser, phone):
    kept = """async () => localStorage.length
        + Number(Boolean(await caches.match(HOME, {ignoreVary: true})))"""
    kept = kept.replace("HOME", repr(phone.url))
    other = steps.open_page(browser, [], **PHONE)
    other.goto(phone.link)
    for device in (phone, other):
        device.fill("#native", "אדם")
        wait_for(lambda device=device: device.evaluate(kept) == 2)
    phone.goto(phone.url + "profile/erase/")
    phone.locator("[name=understood]").last.check()
    phone.get_by_role("button", name="Withdraw all my answers").tap()
    expect(phone.locator("h1")).to_have_text("Your answers are deleted")
    other.goto(phone.link)
    wait_for(lambda: phone.evaluate(kept) == other.evaluate(kept) == 0)


def test_an_answer_to_a_question_put_after_the_backup_survives_a_restore(open_phone, lead_page):
    phone, server = open_phone("he", agrees=False), lead_page[1]
    backup = server.data.parent / "backup.zip"
    there = ("--data", server.data)
    assert steps.run("backup", backup, *there, env=server.environment).returncode == 0
    phone.get_by_role("button", name="I agree").click()
    phone.fill("#native", "אדם")
    phone.fill("#english", "Adam")
    wait_for(lambda: phone.evaluate("store.read().cards.length") == 6)
    phone.context.set_offline(True)
    press(phone, "Save")
    assert steps.run("restore", backup, "--replace", *there, env=server.environment).returncode == 0
    phone.context.set_offline(False)
    phone.get_by_role("button", name="I agree").click()
    expect(phone.get_by_role("status")).to_contain_text("Saved: אדם – Adam")


def test_a_failed_save_shows_an_error_and_keeps_the_text(phone, lead_page):
    phone.fill("#native", "אדם")
    phone.fill("#english", "Adam")
    # The worst case: the answer is stored, and then the reply fails.
    phone.route("**/questions/**", lambda r: r.fetch() and r.fulfill(status=500), times=1)
    phone.click("#save")
    expect(phone.get_by_role("alert")).to_contain_text("Not saved")
    expect(phone.locator("#native")).to_have_value("אדם")
    press(phone, "Save")
    expect(phone.get_by_role("status")).to_contain_text("Saved")
    expect(phone.get_by_role("alert")).to_have_count(0)
    project = "(SELECT max(id) FROM annotator_project)"
    said = lead_page[1].query(f"SELECT english FROM annotator_entry WHERE project_id = {project}")
    assert said == [("Adam",)]


def test_the_lead_is_told_that_no_worker_runs(phone, lead_page):
    page, _ = lead_page
    page.get_by_role("link", name="Overview").click()
    expect(page.get_by_text("No worker is running")).to_be_visible()
