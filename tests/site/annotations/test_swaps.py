import pytest

from annotator.services.annotations import swaps
from tests.support.cast import as_tsv, states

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


def mark(lead, english, name_type):
    pair = lead.project.pairs.accepted().get(english=english).pk
    lead.post("gold", selected=pair)
    lead.post("classify", selected=pair, name_type=name_type)


def test_gold_and_types_follow_a_swap_and_its_reversal(lead, project, informant):
    informant.tell("Բակ", "Pag")
    informant.tell("Կար", "Gar")
    mark(lead, "Pag", "place")
    lead.post("swaps", **WESTERN)
    mark(lead, "Gar", "person")
    assert lead.marks() == {("Պագ", "Pag"): ("place", "yes"), ("Գար", "Gar"): ("person", "yes")}
    lead.post("reverse-swap", project.swaps.get().pk)
    assert lead.marks() == {("Բակ", "Pag"): ("place", "yes"), ("Կար", "Gar"): ("person", "yes")}


def test_marks_return_from_a_pair_that_a_swap_merged_them_into(lead, project, informant, colleague):
    informant.tell("Բակ", "Pag")
    mark(lead, "Pag", "place")
    colleague.tell("Պագ", "Pag")
    lead.post("swaps", member=informant.member.pk, **WESTERN)
    assert lead.marks() == {("Պագ", "Pag"): ("place", "yes")}
    lead.post("reverse-swap", project.swaps.get().pk)
    assert lead.marks() == {("Բակ", "Pag"): ("place", "yes")}


def test_swaps_add_up_and_are_reversed_in_any_order(lead, project, informant):
    informant.tell("Բակ", "Pag")
    lead.post("swaps", rules="բ = պ", side="native")
    # The forgotten line is added, and the first is not applied twice.
    lead.post("swaps", **WESTERN)
    lead.post("swaps", rules="p > b", side="english")
    assert exported(lead) == [("Պագ", "Bag")]
    first, second, third = project.swaps.order_by("pk")
    for swap, left in [(second, ("Պակ", "Bag")), (first, ("Բակ", "Bag")), (third, ("Բակ", "Pag"))]:
        lead.post("reverse-swap", swap.pk)
        assert exported(lead) == [left]


def test_changing_an_answer_and_undoing_that_leave_it_swapped(lead, informant):
    question = informant.tell("Բակ", "Pag")
    mark(lead, "Pag", "place")
    lead.post("swaps", **WESTERN)
    change = informant.reopen(question)
    informant.insist(change, english=["Pag", "Pak"])
    assert exported(lead) == [("Բակ", "Pak"), ("Պագ", "Pag")]
    informant.client.post(informant.url("undo-answer", change.pk))
    assert (exported(lead), list(lead.marks())) == ([("Պագ", "Pag")], [("Պագ", "Pag")])
    lead.post("reverse-swap", lead.project.swaps.get().pk)
    assert (exported(lead), list(lead.marks())) == ([("Բակ", "Pag")], [("Բակ", "Pag")])


@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_withdrawal_leaves_no_form_that_swaps_gave_an_answer(
    lead, project, informant, is_reversed
):
    question = informant.tell("Բակ", "Pag")
    for rules in ("բ = պ", "կ = գ"):
        lead.post("swaps", rules=rules, side="native")
        mark(lead, "Pag", "place")
    informant.client.post(informant.url("undo-answer", question.pk))
    if is_reversed:
        lead.post("reverse-swap", project.swaps.first().pk)
    lead.post("erase-person", informant.member.pk, erase="answers", understood="on")
    assert (states(project), project.entries.count()) == ({}, 0)
