"""Whole names through the site's pages and API, in both directions."""

import pytest

import bootstrapping
from annotator.models import Entry, Pair, Project
from annotator.services.projects import project_setup
from tests.site.api.test_api import Program
from tests.site.inference.test_reverse import both  # noqa: F401
from tests.support.cast import as_tsv, states


def answers(lead, name, reverse):
    """The first spelling by Try it, the API and the downloaded model."""
    tried = lead.get("try", name=name).context["attempt"].answers[0].text
    reply = Program(lead).post("transliterate", names=[name], reverse=reverse).json()
    file = lead.get("export-reverse-model" if reverse else "export-model").content
    downloaded = bootstrapping.Model.from_bytes(file).transliterate(name)[0].spelling
    return {tried, reply["results"][0]["spellings"][0]["spelling"], downloaded}


@pytest.mark.parametrize("reverse", [False, True])
def test_a_verdict_holds_at_once_wherever_its_words_occur(both, lead, reverse):  # noqa: F811
    name, right = ("Էտիեն Բոնյոր", "Etienne Bonheur")[:: -1 if reverse else 1]
    before = answers(lead, name, reverse)
    assert right not in before
    lead.upload("pairs", as_tsv([("Էտիեն", "Etienne"), ("Մարիա Բոնյոր", "Maria Bonheur")]))
    assert answers(lead, name, reverse) == {right}
    lead.rule("human", reject=both.pairs.get(english="Etienne").pk)
    [after] = answers(lead, name, reverse)
    assert after.split()[0] != right.split()[0]
    assert after.split()[1] == right.split()[1]


def test_the_direction_follows_any_native_letter_and_can_be_set(both, lead):  # noqa: F811
    def is_reverse(name, **options):
        return lead.get("try", name=name, **options).context["is_reverse"]

    assert not is_reverse("J. K. NASA Լի")
    assert is_reverse("J. K. Lee")
    assert is_reverse("J. K. NASA Լի", direction="from-english")


@pytest.mark.parametrize("script", ["Hans", "Hant"])
def test_a_chinese_project_tells_its_models_which_characters_it_uses(script):
    assert Project(language_code="zh", script=script).orthography.language == f"zh-{script}"


def test_pairs_keep_their_verdicts_when_the_rules_for_keys_change(make_lead):
    lead = make_lead("thai", "th")
    project, typed = lead.project, "\u0e40\u0e40ม่"
    lead.upload("pairs", as_tsv([("แม่", "Mae"), ("นา", "Mae"), ("บัว", "Mee")]))
    lead.rule("human", reject=project.pairs.get(english="Mee").pk)
    # As the first rules stored a look-alike typing of แม่.
    Entry.objects.filter(native__in=["นา", "บัว"]).update(native=typed)
    Pair.objects.filter(native__in=["นา", "บัว"]).update(native=typed, key=typed)
    Project.objects.update(key_rules=1)
    project_setup.rekey_outdated()
    standing = {pair: state for pair, state in states(project).items() if state != "withdrawn"}
    assert standing == {("แม่", "Mae"): "typed", ("แม่", "Mee"): "rejected"}
