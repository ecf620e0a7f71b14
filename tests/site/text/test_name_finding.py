"""From running text to questions about its names, their types, and a marked text."""

import random

import pytest

from annotator.models import Job, RankingFile, SurveyFile
from annotator.services.annotations import rulings
from annotator.services.jobs import job_queue
from annotator.services.names import rankings
from annotator.services.questions import word_questions
from annotator.services.training import pipeline
from tests.support.asking import put
from tests.support.cast import as_tsv, work

ORDINARY = ["մարդ", "տուն", "գիրք", "ճանապարհ", "ընկեր", "երեխա", "գնացք", "նամակ", "շուկա", "օր"]


@pytest.fixture(scope="module")
def towns(armenian):
    return [word for word, _ in armenian.vocabulary[:60]]


@pytest.fixture(scope="module")
def text(towns):
    rng = random.Random(0)
    lines = (
        f"Այսօր մեր {rng.choice(ORDINARY)}ը տեսավ {town}{ending} և մի {rng.choice(ORDINARY)}։"
        for town in towns
        for ending in ("", "", "ի", "ում")
    )
    return "\n".join(lines).encode()


@pytest.fixture
def ranked(lead, armenian, text):
    """A project with a ranked text, and too few names to have mined it."""
    lead.upload("vocabulary", text)
    lead.upload("pairs", as_tsv(armenian.pairs[:25]))
    work()
    lead.project.refresh_from_db()
    return lead.project


def rank_again(project):
    job_queue.request(project, Job.Kind.RANK)
    work()


def test_only_names_are_mined_and_asked_each_in_one_form(ranked, lead, informant, towns):
    assert put(informant, "verify").text.startswith(tuple(towns))
    lead.upload("vocabulary", "Արամ\nլիլիթ\n".encode())
    lead.post("train")
    work()
    ranked.refresh_from_db()
    mined = set(ranked.mining_run.proposals.values_list("native", flat=True))
    assert {"Արամ", "լիլիթ"} < mined
    others = mined - {"Արամ", "լիլիթ", *towns}
    assert all(word.startswith(tuple(towns)) for word in others)
    assert len(others) < 6  # of 120 inflected forms
    assert len(mined) > 50
    assert lead.get("review", "mined", type="place").context["page"].paginator.count > 10
    assert put(informant, "verify").text in mined
    assert put(informant, "random").text in mined


def test_a_text_is_ranked_before_any_of_its_words_is_asked(lead, informant, text, towns):
    lead.upload("vocabulary", text)
    informant.member.refresh_from_db()
    assert word_questions.chosen(informant.member, random.Random(0)) is None
    work()
    assert all(put(informant, "verify").text.startswith(tuple(towns)) for _ in range(16))


def test_a_verdict_reranks_without_a_new_survey_and_removal_forgets(ranked, lead, informant, towns):
    SurveyFile.objects.update(pairs=26)  # A new survey would write 25.
    informant.tell(towns[0], outcome="not-a-name")
    rank_again(ranked)
    assert rankings.current(ranked).entry(towns[0]).likelihood == 0
    assert SurveyFile.objects.get().pairs == 26

    lead.post("remove-upload", ranked.uploads.get(kind="vocabulary").pk)
    assert not RankingFile.objects.exists()
    assert pipeline.words_to_mine(ranked) == {}


def test_the_informant_sees_the_word_in_a_sentence(ranked, informant):
    ranked.letters, ranked.gold_share = [], 0
    ranked.save()
    page = informant.page()
    assert f"տեսավ <b>{page.context['question'].text}</b> և մի" in page.text


def test_a_list_of_names_with_counts_is_mined_whole(lead, armenian):
    lead.upload("vocabulary", as_tsv(armenian.vocabulary))
    lead.upload("pairs", as_tsv(armenian.pairs[:25]))
    work()
    assert rankings.current(lead.project).sifted == []
    assert pipeline.words_to_mine(lead.project) == dict(armenian.vocabulary)


def test_a_type_is_suggested_set_filtered_on_and_exported_only_once_set(ranked, lead):
    pair = ranked.pairs.filter(suggested_type="place").first()
    assert pair in lead.get("review", "human", type="place").context["page"]
    assert {row[5] for row in lead.export("full")[1:]} == {""}

    said = lead.post("classify", selected=pair.pk, name_type="person").context["messages"]
    assert pair in lead.get("review", "human", type="person").context["page"]
    assert pair not in lead.get("review", "human", type="place").context["page"]
    assert [pair.native, pair.english, "typed", "upload", "", "person", ""] in lead.export("full")
    assert not rulings.ruled_on([pair.pk])

    lead.post("undo", "human", next(iter(said)).extra_tags)
    assert ranked.pairs.values_list("state", "name_type").get(pk=pair.pk) == ("typed", "")
    lead.post("classify", query={"type": "place"}, everything="on", name_type="place")
    assert set(ranked.pairs.exclude(name_type="")) == set(
        ranked.pairs.filter(suggested_type="place")
    )


def test_a_pasted_text_is_marked_with_the_projects_ranking(ranked, lead, informant, towns):
    informant.tell(towns[1], "Chosen")
    informant.tell(towns[2], outcome="not-a-name")
    pasted = f"<i>Մեր ընկերը տեսավ {towns[0]}ում և {towns[1]} և {towns[2]}։"
    page = lead.post("mark", text=pasted)
    assert "".join(text for text, _ in page.context["pieces"]) == pasted
    guessed, accepted = page.context["names"]
    assert (guessed.base, accepted.spelling, accepted.sources) == (towns[0], "Chosen", ("checked",))
    assert f"{guessed.spelling} · {guessed.type}" in page.text
    assert "<i>" not in page.text
    assert rankings.current(ranked).ranking.tagger
    assert "Այսօր մեր" in lead.get("mark", example="").context["form"]["text"].value()

    assert "the limit is 100,000" in lead.post("mark", text="ա" * 100_001).text
    assert "no words in the Armenian script" in lead.post("mark", text="Анна живёт в Москве.").text
