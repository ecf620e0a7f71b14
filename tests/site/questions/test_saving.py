"""Suggestions, the outbox, undo and the keyboard, in Chromium against a real server and worker."""

import itertools
import json
import re

import pytest
from playwright.sync_api import expect

from bootstrapping.protocol.selection import SHOWN
from tests.support import server as steps
from tests.support.accessibility import check
from tests.support.cast import as_tsv
from tests.support.server import PHONE, TRAINING_SECONDS, Server, press, wait_for

numbers = itertools.count(1)
IS_KEPT = """async () => Boolean(await caches.match(location.href, {ignoreVary: true}))
    && (await navigator.serviceWorker.getRegistrations()).filter((r) => r.active).length === 2"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, armenian):
    """The lead's page and the server, with a model, and with no letter left to ask for."""
    server = Server(tmp_path_factory.mktemp("saving"))
    try:
        server.wait_until_up()
        lead = steps.open_page(browser, [])
        steps.become_lead(lead, server)
        steps.create_project(lead, "hy")
        lead.get_by_role("link", name="Settings").click()
        lead.fill("[name=alphabet]", "ա")
        lead.fill("[name=double_share]", "0")
        lead.select_option("[name=preset]", "fast")
        lead.get_by_role("button", name="Save settings").click()
        steps.upload(lead, "vocabulary", as_tsv(armenian.vocabulary))
        steps.upload(lead, "pairs", as_tsv(armenian.pairs))
        mined = "SELECT 1 FROM annotator_project WHERE mining_run_id IS NOT NULL"
        failed = "SELECT message FROM annotator_job WHERE state = 'failed'"
        wait_for(lambda: server.query(mined) or server.query(failed), TRAINING_SECONDS)
        assert not server.query(failed)
        yield lead, server
    finally:
        server.stop()


@pytest.fixture
def join(browser, site):
    """A new informant's page, once it has fetched ahead. `stored()` lists their answers."""
    (lead, server), problems, pages = site, [], []

    def open_(**options):
        name = f"Speaker {next(numbers)}"
        page = steps.open_page(browser, problems, **options)
        page.set_default_timeout(15_000)
        pages.append(page)
        page.link = steps.invite(lead, name)
        page.goto(page.link)
        page.locator("form .primary").click()
        page.wait_for_selector("#question")
        page.wait_for_load_state()
        wait_for(lambda: page.evaluate("store.read().cards.length") == 6)
        page.stored = lambda said="e.manner": server.query(
            f"SELECT e.english, {said} FROM annotator_entry e JOIN annotator_membership m "
            f"ON m.id = e.author_id WHERE m.name = '{name}' AND e.verdict != 'undo' AND e.id "
            "NOT IN (SELECT undoes_id FROM annotator_entry WHERE verdict = 'undo') ORDER BY e.id"
        )
        return page

    yield open_
    for page in pages:
        page.context.close()
    assert not problems


@pytest.fixture
def phone(join):
    return join(**PHONE)


def spellings(page):
    [offered] = json.loads(page.get_attribute("#question", "data-offers")).values()
    return offered


def pick(page, row=0):
    spelling = spellings(page)[row]
    prompt = page.query_selector("#question[data-kind=english]")
    english = prompt.get_attribute("data-word") if prompt else spelling
    press(page, spelling)
    return english, "picked"


def out_of_sight(page):
    """A spelling that is not shown, and a beginning of it that too few others share to hide it."""
    offered = spellings(page)
    return next(
        (later, later[:-1])
        for later in offered[SHOWN:]
        if sum(other.lower().startswith(later[:-1].lower()) for other in offered) <= SHOWN
    )


def answer_somehow(page):
    if page.locator(".pick").count():
        return pick(page)
    press(page, "Skip")
    return "", ""


def becomes(page, condition):
    """Waits in the page, so that Playwright goes on serving its routes."""
    wait_for(lambda: page.evaluate("true") and condition())


def on_screen(page):
    return page.locator(".pick:visible").all_inner_texts()


def tap(page, label):
    page.locator("#stage").get_by_role("button", name=label, exact=True).tap()


def sent(page, said="e.manner"):
    """What is stored once the outbox is empty."""
    becomes(page, lambda: not page.evaluate("store.read().outbox.length"))
    return page.stored(said)


def undo(page):
    page.get_by_role("button", name="Undo").tap()


def change_the_last_answer(page):
    page.get_by_role("link", name="Your answers").tap()
    page.get_by_role("link", name="Change").first.tap()
    page.wait_for_selector("#question[data-correction][data-mode]")


def test_one_tap_saves_and_is_confirmed(phone):
    expect(phone.locator(".example:visible")).to_contain_text("tap Maria")
    said = pick(phone, 1)
    expect(phone.get_by_role("status")).to_contain_text(re.compile(f"Saved.*{said[0]}"))
    assert phone.stored() == [said]
    expect(phone.locator(".example:visible")).to_have_count(0)


def test_typing_brings_up_a_later_spelling_and_is_not_itself_saved(phone):
    later, beginning = out_of_sight(phone)
    assert later not in on_screen(phone)
    phone.fill("#english", beginning)
    press(phone, later)
    becomes(phone, phone.stored)
    assert phone.stored() == [(later, "picked")]


def test_a_prompts_native_spellings_narrow_and_take_one_tap(phone, site):
    while phone.get_attribute("#question", "data-kind") != "english":
        press(phone, "Skip")
    later, beginning = out_of_sight(phone)
    expect(phone.locator(".pick span").first).to_have_attribute("lang", "hy")
    phone.locator(".edit").first.click()
    expect(phone.locator("#native")).to_have_value(spellings(phone)[0])
    phone.fill("#native", beginning)
    asked = phone.get_attribute("#question", "data-id")
    press(phone, later)
    said = f"SELECT native, manner FROM annotator_entry WHERE question_id = {asked}"
    becomes(phone, lambda: site[1].query(said))
    assert site[1].query(said) == [(later, "picked")]


def test_not_a_name_is_on_a_phones_first_screen(phone):
    expect(phone.locator(".example:visible")).to_have_count(1)
    expect(phone.get_by_role("button", name="Not a name")).to_be_in_viewport(ratio=1)
    press(phone, "Not a name")
    assert sent(phone, "e.verdict") == [("", "not-a-name")]


def test_a_near_miss_is_mended_and_several_can_be_right(phone):
    first, second = spellings(phone)[:2]
    phone.locator(".edit").first.tap()
    phone.keyboard.type("ey")
    phone.get_by_text("More than one is right").tap()
    phone.get_by_role("button", name=second, exact=True).tap()
    press(phone, "Save")
    becomes(phone, phone.stored)
    assert phone.stored() == [(second, "picked"), (f"{first}ey", "typed")]


def test_text_that_brought_spellings_up_is_not_saved_with_their_ticks(phone):
    phone.fill("#english", spellings(phone)[-1][:2])
    before = on_screen(phone)
    tap(phone, "More than one is right")
    for spelling in before[:2]:
        tap(phone, spelling)
    assert on_screen(phone) == before
    expect(phone.locator("#chosen")).to_have_text(" · ".join(before[:2]))
    press(phone, "Save")
    assert sent(phone) == [(spelling, "picked") for spelling in before[:2]]


def test_none_of_these_rejects_what_is_on_the_screen_and_asks_about_typed_text(phone):
    offered = spellings(phone)
    phone.locator(".edit").first.tap()
    shown = on_screen(phone)
    press(phone, "None of these")
    assert sent(phone, "e.verdict") == [(spelling, "rejected") for spelling in shown]

    undo(phone)
    # The beginning of a later spelling, and of none of the first five.
    searches = (
        text[:end] for text in offered[5:] for end in range(len(text)) if text[:end] not in offered
    )
    search = next(s for s in searches if not any(t.startswith(s) for t in offered[:5]))
    phone.fill("#english", search)
    shown = on_screen(phone)
    assert shown != offered[:5]
    rejected = [(spelling, "rejected") for spelling in shown]
    tap(phone, "None of these")
    expect(phone.locator(".refused")).to_have_count(5)
    expect(phone.get_by_text("Save without a spelling")).to_be_in_viewport()
    press(phone, "Save without a spelling")
    assert sent(phone, "e.verdict") == rejected

    change_the_last_answer(phone)
    assert phone.locator(".refused .pick:visible").all_inner_texts() == shown
    phone.fill("#english", shown[0] + "ey")
    press(phone, "Save")
    assert sent(phone, "e.verdict") == [*rejected, (shown[0] + "ey", "typed")]


def test_a_typed_spelling_stays_when_another_is_added_by_a_tap(phone):
    first, second = spellings(phone)[:2]
    phone.fill("#english", first + "ey")
    tap(phone, "+ Add another spelling")
    tap(phone, second)
    press(phone, "Save")
    assert sent(phone) == [(second, "picked"), (first + "ey", "typed")]


def test_answers_survive_a_lost_connection_and_a_reload(phone):
    said = [answer_somehow(phone) for _ in range(5)]
    becomes(phone, lambda: len(phone.stored()) == 5 and phone.evaluate("store.read().cards[3]"))
    becomes(phone, lambda: phone.evaluate(IS_KEPT))
    phone.context.set_offline(True)
    said.append(answer_somehow(phone))
    expect(phone.get_by_role("status")).to_contain_text("to be sent later: 1")
    word = phone.inner_text(".subject")
    phone.fill("#english", "Half a na")

    phone.reload()
    expect(phone.locator(".subject")).to_have_text(word)
    expect(phone.locator("#english")).to_have_value("Half a na")
    said.append(answer_somehow(phone))
    expect(phone.get_by_role("status")).to_contain_text("to be sent later: 2")
    phone.context.set_offline(False)
    expect(phone.get_by_role("status")).to_contain_text("Saved")
    becomes(phone, lambda: len(phone.stored()) >= 7)
    assert phone.stored() == said


def test_an_answer_whose_confirmation_is_lost_is_stored_once(phone):
    phone.route("**/questions/**", lambda route: route.fetch() and route.abort(), times=1)
    said = pick(phone)
    expect(phone.get_by_role("status")).to_contain_text("No connection")
    phone.reload()
    expect(phone.get_by_role("status")).to_contain_text("Saved")
    assert phone.stored() == [said]


def test_a_wifi_sign_in_page_is_not_taken_for_a_receipt(phone):
    phone.route("**/questions/**", lambda route: route.fulfill(body="<p>Sign in</p>"), times=1)
    said = pick(phone)
    becomes(phone, lambda: phone.stored() == [said])


def test_a_warning_about_an_answer_sent_late_brings_it_back(phone):
    word, mistyped = phone.inner_text(".subject"), spellings(phone)[0] + "aaa"
    phone.context.set_offline(True)
    phone.fill("#english", mistyped)
    press(phone, "Save")
    phone.context.set_offline(False)
    expect(phone.get_by_role("status")).to_contain_text("needs another look")
    press(phone, "Skip")
    expect(phone.locator(".subject")).to_have_text(word)
    expect(phone.locator("#english")).to_have_value(mistyped)
    press(phone, "Save anyway")
    becomes(phone, lambda: (mistyped, "typed") in phone.stored())


@pytest.mark.parametrize("is_offline", [False, True])
def test_undo_brings_the_question_back_even_for_the_same_answer(phone, is_offline):
    word = phone.inner_text(".subject")
    phone.context.set_offline(is_offline)
    for row in (1, 0):
        pick(phone, row)
        phone.get_by_role("button", name="Undo").tap()
        expect(phone.locator(".subject")).to_have_text(word)
    said = pick(phone, 1)
    phone.context.set_offline(False)
    becomes(phone, lambda: not phone.evaluate("store.read().outbox.length"))
    assert phone.stored() == [said]


def test_a_change_takes_the_place_of_the_earlier_answer(phone):
    first, second = spellings(phone)[:2]
    pick(phone)
    change_the_last_answer(phone)
    expect(phone.locator(".pick[aria-pressed=true]")).to_have_text(first)
    press(phone, second)
    assert sent(phone) == [(second, "picked")]
    change_the_last_answer(phone)
    phone.locator(".edit").nth(1).tap()
    phone.keyboard.type("ey")
    press(phone, "Save")
    assert sent(phone) == [(second + "ey", "typed")]


def test_a_change_that_drew_an_error_can_be_given_up(phone):
    said = pick(phone)
    change_the_last_answer(phone)
    phone.fill("#english", "123")
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("needs English letters")
    press(phone, "Keep it as it was")
    phone.reload()
    expect(phone.locator("#question:not([data-correction])")).to_be_visible()
    assert sent(phone) == [said]


def test_a_second_device_asks_before_it_replaces_an_answer(browser, phone):
    other = steps.open_page(browser, [], **PHONE)
    with other.context:
        other.goto(phone.link)
        other.wait_for_selector("#question[data-mode]")
        second = spellings(other)[1]
        said = pick(phone)
        assert sent(phone) == [said]
        other.fill("#english", second)
        press(other, "Save")
        expect(other.get_by_role("alert")).to_contain_text("already answered")
        expect(other.locator(".earlier")).to_contain_text(said[0])
        expect(other.get_by_text("Keep it as it was")).to_be_in_viewport()
        assert phone.stored() == [said]
        press(other, "Save anyway")
        becomes(other, lambda: phone.stored() == [(second, "typed")])


def test_the_link_and_the_answers_open_offline_and_a_silent_server_hangs_nothing(phone):
    home, (saved, _) = phone.url, pick(phone)
    sent(phone)
    becomes(phone, lambda: phone.evaluate(IS_KEPT))
    phone.context.set_offline(True)
    unsent, _ = pick(phone)
    word = phone.inner_text(".subject")
    rows = phone.get_by_role("dialog").get_by_role("listitem")
    listed = [re.compile(f"{unsent}\\s*Not sent yet"), re.compile(f"{saved}$")]
    phone.get_by_role("link", name="Your answers").tap()
    expect(rows).to_have_text(listed, use_inner_text=True)
    phone.goto(home + "history/")
    expect(rows).to_have_text(listed, use_inner_text=True)
    phone.goto(phone.link)
    expect(phone.locator(".subject")).to_have_text(word)

    ignored = []
    phone.context.route("**/*", lambda route: ignored.append(route.request.url))
    phone.context.set_offline(False)
    phone.reload()
    expect(phone.locator(".subject")).to_have_text(word)
    assert home in ignored


def test_the_keyboard_alone_picks_undoes_and_gives_verdicts(join):
    desk = join()
    word, offered = desk.inner_text(".subject"), spellings(desk)
    desk.keyboard.press("Digit1")
    desk.keyboard.press("Control+KeyZ")
    expect(desk.locator(".subject")).to_have_text(word)
    desk.keyboard.press("Digit2")
    desk.keyboard.press("Digit8")
    typed = spellings(desk)[0]
    desk.keyboard.type(typed)
    desk.keyboard.press("Enter")
    becomes(desk, lambda: desk.stored() == [(offered[1], "picked"), ("", ""), (typed, "typed")])


def test_a_letter_on_a_digits_key_is_typed(join):
    desk = join()
    french = {"type": "keyDown", "key": "é", "text": "é", "code": "Digit2"}
    desk.context.new_cdp_session(desk).send("Input.dispatchKeyEvent", french)
    expect(desk.locator("#english")).to_have_value("é")
    assert not desk.evaluate("store.read().outbox")


@pytest.mark.parametrize(("locale", "scheme"), [("en", "light"), ("ar", "dark")])
def test_axe_finds_nothing_serious_and_nothing_overflows(join, locale, scheme):
    phone = join(**PHONE, locale=locale, color_scheme=scheme)
    assert phone.get_attribute("html", "dir") == ("rtl" if locale == "ar" else "ltr")
    check(phone)
    phone.fill("#english", "Zzzz")
    phone.tap("#save")
    phone.wait_for_selector(".warning")
    phone.tap("#progress summary")
    check(phone)
    phone.tap("[value=skipped]")
    home = phone.url
    for page in ("history/", "profile/"):
        phone.goto(home + page)
        check(phone)
