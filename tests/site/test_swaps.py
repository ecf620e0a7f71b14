import pytest

from annotator.services import swaps
from tests.site.cast import as_tsv

WESTERN = {"rules": "բ = պ\nգ = կ", "side": "native"}


def exported(lead):
    return sorted(map(tuple, lead.export("pairs")))


@pytest.mark.parametrize(
    ("rules", "script", "before", "after"),
    [
        ("բ = պ", "Armn", "Բապ", "Պաբ"),
        ("բ ↔ պ", "Armn", "ԲԱՊ", "ՊԱԲ"),
        ("բ>պ", "Armn", "Բապ", "Պապ"),
        ("ո > օ\nու > ու", "Armn", "Սուրո", "Սուրօ"),
        ("kh -> h\nk -> g", "Latn", "Khachik", "Hachig"),
        ("ሐ > ሀ", "Ethi", "መሐመድ ሕይወት", "መሀመድ ህይወት"),
        ("ㄲ > ㅋ", "Kore", "까르푸", "카르푸"),
        ("ਜ਼ > ਜ", "Guru", "\u0a5bੋਯਾ", "ਜੋਯਾ"),
    ],
)
def test_letters_are_swapped_all_at_once(rules, script, before, after):
    assert swaps.respeller(swaps.parse(rules, script))(before) == after


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ("բ պ", "Line 1: write two letters"),
        ("բ = պ\nb = p", "Line 2: b is not a letter of the Armenian script"),
        ("բ > պ\nբ > փ", "already becomes պ"),
        (".* > պ", "is not a letter"),
    ],
)
def test_a_bad_rule_is_named_and_changes_nothing(lead, project, rules, problem):
    assert problem in lead.post("swaps", rules=rules, side="native").text
    assert not project.swaps.exists()


def test_a_swap_is_previewed_applied_and_reversed(lead, project, informant):
    informant.tell("Հակոբ", "Hagop")
    informant.tell("Արամ", "Aram")
    before, said = (
        exported(lead),
        list(project.entries.order_by("pk").values("native", "english", "author")),
    )
    [change] = lead.get("swaps", **WESTERN).context["changes"]
    assert (change.new_native, exported(lead)) == ("Հագոպ", before)

    lead.post("swaps", **WESTERN)
    assert exported(lead) == [("Արամ", "Aram"), ("Հագոպ", "Hagop")]
    assert list(project.entries.order_by("pk").values("native", "english", "author")) == said
    for pair in project.pairs.filter(english="Hagop"):
        assert "letter swap" in lead.get("pair", "human", pair.pk).text

    lead.post("reverse-swap", project.swaps.get().pk)
    assert exported(lead) == before


def test_a_second_click_does_not_swap_back(lead, informant):
    informant.tell("Հակոբ", "Hagop")
    lead.post("swaps", **WESTERN)
    assert "No pair would change" in lead.post("swaps", **WESTERN).text
    assert exported(lead) == [("Հագոպ", "Hagop")]


def test_a_swap_keeps_to_one_person_and_spares_rulings(lead, project, informant, colleague):
    informant.tell("Բակ", "Pag")
    informant.tell("Կար", "Gar")
    colleague.tell("Բաբկեն", "Babken")
    lead.rule("human", reject=project.pairs.get(english="Gar").pk)
    lead.post("swaps", member=informant.member.pk, **WESTERN)
    assert exported(lead) == [("Բաբկեն", "Babken"), ("Պագ", "Pag")]


def test_a_swapped_pair_still_follows_its_author(lead):
    upload = lead.upload("pairs", as_tsv([("Հակոբ", "Hagop")]))
    lead.post("swaps", rules="g > k\np > b", side="english")
    lead.save_settings(alphabet="հ ա կ ո բ")
    assert exported(lead) == [("Հակոբ", "Hakob")]
    lead.post("remove-upload", upload.pk)
    lead.post("reverse-swap", lead.project.swaps.get().pk)
    assert exported(lead) == []
