"""A sheet chooses what speakers are asked, and says how far it is."""

from annotator.services.datasets import sheet_names
from tests.support.sheets import fill, shown

FAMILY, SPELT = "Խաչատուրյանց", "Khatchadouriantz"


def progress(lead, sheet):
    return lead.get("sheet", sheet.pk).context["progress"]


def test_the_word_in_most_rows_comes_first_and_its_answer_reaches_them(
    mined, lead, informant, armenian
):
    words = [word for word, _ in armenian.vocabulary]
    names = [f"{word} {FAMILY}" for word in words[:12]] + words[12:20]
    sheet = lead.add_sheet("".join(f"{name},asthma\n" for name in names).encode())
    fill(mined)
    before, page = progress(lead, sheet), informant.page()
    question = page.context["question"]
    assert FAMILY in question.text
    assert "asthma" not in page.text
    informant.insist(question, english=[" ".join([*question.spellings[0].split()[:-1], SPELT])])
    assert len(shown(lead, sheet, q=SPELT)) == 12
    after = progress(lead, sheet)
    assert after.right.expected > before.right.expected + 2
    assert after.right.low < after.right.expected < after.right.high
    assert 0 < after.minutes <= before.minutes


def test_speakers_finish_a_sheet_and_then_go_on_to_other_questions(
    lead, sheet, informant, colleague
):
    assert informant.ask().text != colleague.ask().text
    assert (progress(lead, sheet).checked, progress(lead, sheet).total) == (1, 7)
    for speaker in [colleague, *[informant] * 10]:
        if (question := speaker.ask()).kind != "verify":
            break
        speaker.answer(question, picked=question.spellings[0])
    fill(lead.project)
    far = progress(lead, sheet)
    assert (far.checked, far.shares.low, far.minutes) == (6, 1, 0)


def test_a_starter_models_opinion_is_not_shown_as_an_estimate(lead, sheet):
    assert "Not known yet" not in lead.get("sheet", sheet.pk).text
    lead.project.runs.update(held_out=0)
    assert "Not known yet" in lead.get("sheet", sheet.pk).text


def test_a_lead_can_keep_a_sheet_from_speakers(lead, sheet, informant):
    lead.post("sheet-options", sheet.pk)
    assert informant.ask().kind == "letter"
    lead.project.refresh_from_db()
    assert (sheet_names.words(lead.project), lead.project.mining_run) == ([], None)
