import pytest

from bootstrapping import InputError
from bootstrapping.names import mark_names, rank, train_tagger

TEXT = "Երեկ  պարոն Ռոբերտ Մարտին եկավ։\nՄենք ապրում ենք «Լոնդոնում» և London 2001։"


def test_names_are_marked_typed_and_spelt(paper, model, surveyed):
    person, place = mark_names(TEXT, model, rank(surveyed, paper.seeds))
    assert (person.text, person.type, person.spelling) == (
        "Ռոբերտ Մարտին",
        "person",
        "Robert Martin",
    )
    assert (place.base, place.type, place.spelling) == ("Լոնդոն", "place", "London")
    assert TEXT[place.start : place.stop] == "Լոնդոնում"


def test_capitals_are_enough_without_a_vocabulary(model):
    assert [name.text for name in mark_names(TEXT, model)] == ["Ռոբերտ Մարտին", "Լոնդոնում"]


def test_a_word_that_is_no_name_is_not_marked(paper, model, surveyed):
    ranking = rank(surveyed, paper.seeds, {"Ռոբերտ": False, "Մարտին": True})
    assert mark_names(TEXT, model, ranking)[0].text == "Մարտին"


def test_a_tagger_can_find_the_names(paper, model, vectors):
    tagger = train_tagger(paper.sentences[:100], vectors, "entities")
    first = mark_names(TEXT, model, tagger=tagger)[0]
    assert (first.text, first.type) == ("Ռոբերտ Մարտին", "person")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Вчера мы были в Москве.", "Cyrillic script, and the model reads Armenian"),
        (" 12, 13 ", "holds no words"),
        ("բառ " * 30_000, "longer than 100,000 characters"),
    ],
    ids=["script", "no words", "length"],
)
def test_bad_text_gets_its_cause(model, text, message):
    with pytest.raises(InputError, match=message):
        mark_names(text, model)
