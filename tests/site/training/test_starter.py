import pytest

from annotator.models import Project, Run
from annotator.services.datasets import starter
from annotator.services.inference import transliteration
from annotator.services.projects import project_setup
from bootstrapping.dictionary.gazetteer.people import people
from bootstrapping.training.starter.pairs import ABROAD
from tests.site.exports.test_exports import download
from tests.support.asking import put
from tests.support.cast import Lead, as_tsv, work


def new_project(user, **fields):
    lead = Lead(project_setup.create(Project(name="Names", preset="fast", **fields), user))
    work()
    lead.project.refresh_from_db()
    return lead


def first(project, name, reverse=False):
    return transliteration.spell_all(project, [name], reverse=reverse)[0][0].text


@pytest.fixture
def started(lead):
    return new_project(lead.member.user, language_code="hy", script="Armn", countries=["AM"])


def test_a_new_project_spells_both_ways_and_claims_no_accuracy(started):
    assert first(started.project, "Արամ") == "Aram"
    assert first(started.project, "Aram", reverse=True) == "Արամ"
    page = started.get("overview").text
    assert "accuracy is unknown" in page
    assert "right first time" not in page


def test_starter_pairs_are_neither_counted_nor_exported(started):
    assert started.project.pairs.count() == started.project.model_run.names == 0
    assert started.export("full")[1:] == []
    card = download(started, selection="full", card=1).text
    assert "Starter pairs are made from GeoNames" in card


def test_words_are_mined_and_offered_with_spellings_before_any_answer(lead, informant, armenian):
    lead.upload("vocabulary", as_tsv(armenian.vocabulary[:60]))
    work()
    lead.project.refresh_from_db()
    assert lead.project.mining_run.words == 60
    assert put(informant, "verify").offered


def test_a_language_that_is_not_listed_starts_from_its_nearest_neighbour(lead):
    made = new_project(lead.member.user, script="Cyrl", alphabet=list("абвгдеиклмнопрстуф"))
    assert first(made.project, "Марина") == "Marina"


def test_the_test_set_is_kept_out_of_the_starter_pairs(lead):
    pair = starter.pairs(lead.project)[0]
    lead.upload("test", as_tsv([pair[:2]]))
    assert pair not in starter.pairs(lead.project)


def test_the_overview_names_what_was_measured_and_warns_of_unlike_words(make_lead):
    greek = make_lead("greek", "el")
    towns = [pair[:2] for pair in starter.pairs(greek.project) if pair.origin == ABROAD]
    greek.upload("pairs", as_tsv(towns[:200]))
    greek.upload("vocabulary", as_tsv([name] for name in people("Grek") if name.endswith("ης")))
    work()
    greek.project.refresh_from_db()
    assert greek.project.model_run.scored_on == Run.ScoredOn.FOREIGN
    assert "words look unlike the well-known foreign places" in greek.get("overview").text
