from itertools import count, islice
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping import InputError, train
from bootstrapping.dictionary.gazetteer.places import time_zone_cities
from bootstrapping.files.corpus import read_corpus
from bootstrapping.linking import Linker, TitleIndex
from bootstrapping.names import Glossary, Marker, Ranking, mark_names, rank, survey, train_tagger
from bootstrapping.names import marking as marking_module
from bootstrapping.training.starter.pairs import StarterPair
from tests.support.newspaper import PEOPLE

TEXT = "Երեկ  պարոն Ռոբերտ Մարտին եկավ։\nՄենք ապրում ենք «Լոնդոնում» և London 2001։"


def model_of(language, more=()):
    """It has no language tag, so the script alone says what is known."""
    cities = [city[:2] for city in time_zone_cities(language)[:150]]
    return train([*cities, *more], preset="fast").model


def accepting(model, *pairs):
    return model.with_verdicts(pairs, [], about=[native for native, _ in pairs])


def marked(text, model, *fields, **options):
    found = Marker(model, **options).mark(text)
    rows = [tuple(getattr(name, field) for field in fields) for name in found]
    return rows if fields[1:] else [value for (value,) in rows]


@pytest.fixture(scope="module")
def amharic():
    return model_of("am", [("ስልክ", "silk")])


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
    ],
    ids=["script", "no words"],
)
def test_bad_text_gets_its_cause(model, text, message):
    with pytest.raises(InputError, match=message):
        mark_names(text, model)


def test_a_capital_in_mid_sentence_is_a_name_and_one_that_opens_it_is_not(model):
    text = "Երեկ մեր ընկեր Արամ եղավ Փարիզում և Լոնդոնում։ Այսօր նա տանն է։"
    assert marked(text, model, "text") == ["Արամ", "Փարիզում", "Լոնդոնում"]


def test_one_russian_sentence_is_enough():
    text = "Вчера Майкл Смит приехал в Берлин, а жил он в Москве."
    assert marked(text, model_of("ru"), "base", "type") == [
        ("Майкл Смит", "person"),
        ("Берлин", "place"),
        ("Москва", "place"),
    ]


def test_countries_and_regions_are_marked_without_capitals_and_their_adjectives_are_not():
    text = "ਪੰਜਾਬ ਦੇ ਲੋਕ ਭਾਰਤ ਵਿੱਚ ਹਨ ਅਤੇ ਭਾਰਤੀ ਹਨ। ਭਗਵੰਤ ਮਾਨ ਨੇ ਕਿਹਾ।"
    punjabi = accepting(model_of("pa"), ("ਭਗਵੰਤ ਮਾਨ", "Bhagwant Mann"))
    assert marked(text, punjabi, "spelling") == ["Punjab", "India", "Bhagwant Mann"]


def test_prefixes_come_off_and_a_pair_that_is_an_ordinary_word_is_no_name(amharic):
    text = "ኢትዮጵያ ስልክ አላት። በጀርመን እና በአዲስ አበባ ተናገሩ።"
    assert marked(text, amharic, "base", "spelling") == [
        ("ኢትዮጵያ", "Ethiopia"),
        ("ጀርመን", "Germany"),
        ("አዲስ አበባ", "Addis Ababa"),
    ]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Լևոն Տեր-Պետրոսյանը", [("Լևոն Տեր-Պետրոսյան", "person")]),
        ("Խ. Աբովյանի", [("Խ. Աբովյան", "person")]),
        ("Լոնդոն-Փարիզ", [("Լոնդոն", "place"), ("Փարիզ", "place")]),
        ("Արամ Խաչատրյանը Փարիզում", [("Արամ Խաչատրյան", "person"), ("Փարիզ", "place")]),
        ("Նյու Յորքում", [("Նյու Յորք", "place")]),
        ("ՄԱԿ-ի", [("ՄԱԿ", "organisation")]),
    ],
)
def test_where_a_name_begins_and_ends(model, written, names):
    assert marked(f"Նա տեսավ {written} և գնաց։", model, "base", "type") == names


@pytest.mark.parametrize(
    ("written", "spelling"),
    [
        *((f"Մակրոն{ending}", "Macron") for ending in ("", "ը", "ի", "ին", "ից", "ով")),
        ("Գյումրու", "Kumayri"),
        ("Էջմիածնի", "Etchmiadzin"),
        ("Մոսկվայում", "Moscow"),
        ("Հայաստանից", "Armenia"),
        ("Ռուսաստանը", "Russia"),
    ],
)
def test_a_name_is_spelt_without_its_ending(model, written, spelling):
    pairs = ("Մակրոն", "Macron"), ("Գյումրի", "Kumayri"), ("Էջմիածին", "Etchmiadzin")
    assert marked(f"Նա տեսավ {written}։", accepting(model, *pairs), "spelling") == [spelling]


def test_a_surname_is_not_an_ending(model):
    told = accepting(model, ("Բարսեղ", "Basil"))
    assert marked("Նա տեսավ Բարսեղյանին։", told, "base") == ["Բարսեղյան"]


def test_people_outrank_the_gazetteer(model):
    text = "Նա տեսավ Հայաստանը։"
    assert marked(text, accepting(model, ("Հայաստան", "Hayastan")), "spelling") == ["Hayastan"]
    refusing = model.with_verdicts([], [("Հայաստան", "Armenia")])
    assert marked(text, refusing, "sources") == [("model",)]
    assert marked(text, model, "text", verdicts={"Հայաստան": False}) == []
    assert marked(text, model, "type", types={"Հայաստան": "organisation"}) == ["organisation"]


def test_the_glossary_marks_and_spells_and_a_person_gets_the_other_reading(model):
    terms = Glossary([("Սև ծով", "Black Sea"), ("ՅՈՒՆԵՍԿՕ", "UNESCO"), ("Ռոբերտ", "Lake Robert")])
    text = "Սև ծովում ՅՈՒՆԵՍԿՕ-ն տեսավ Ռոբերտին։"
    sea, body, person = Marker(model, glossary=terms).mark(text)
    assert [(n.spelling, n.sources) for n in (sea, body)] == [
        ("Black Sea", ("glossary",)),
        ("UNESCO", ("glossary",)),
    ]
    assert (person.spelling, person.other_reading.spelling) == ("Lake Robert", "Robert")


def test_a_tagger_learns_from_the_text_where_unknown_names_stand(paper, model):
    corpus, _ = read_corpus(paper.text.lower().encode(), "small.txt")
    ranking = rank(survey(corpus, model), paper.seeds)
    stored = Ranking.from_bytes(Marker(model, ranking).taught().to_bytes())
    stranger, noun = "հովսուկ", paper.nouns[0]
    text = f"երեկ պարոն {stranger} {PEOPLE[0].lower()} գնեց նոր {noun}։"
    assert marked(text, model, "text", ranking=stored) == [f"{stranger} արամ"]
    assert not any(stranger in name for name in marked(text, model, "text", ranking=ranking))
    # A title that is cut down to letters stands where names do.
    text = f"երեկ պարոն դ/ր {PEOPLE[0].lower()} գնեց նոր {noun}։"
    assert marked(text, model, "text", ranking=stored) == ["արամ"]


def test_a_model_with_no_pairs_marks_what_the_gazetteer_knows():
    cities = [StarterPair(*city[:2]) for city in time_zone_cities("am")[:150]]
    starter = train(language="am", starter=cities, preset="fast").model
    assert marked("ኢትዮጵያ ስልክ አላት። በጀርመን ተናገሩ።", starter, "spelling") == ["Ethiopia", "Germany"]


def test_one_call_links_too_and_a_mention_is_linked_without_its_prefix(amharic):
    titles = b"Bozeman\nGermany\nNairobi\nKenya\n"
    link = Linker(amharic, TitleIndex.from_file(titles, "titles")).link_all
    [name] = mark_names("በጀርመን ተናገሩ።", amharic, link=link)
    assert name.titles[0][0] == "Germany"
    found = Marker(amharic).link(["በጀርመን", "በናይሮቢ", "kenya", ""], link)
    assert [some[0][0] if some else None for some in found] == ["Germany", "Nairobi", "Kenya", None]


def test_a_recogniser_yields_to_what_people_said(model):
    def tag(sentences):
        kinds = {"Ռոբերտ": "B-PER", "Երեկ": "B-DATE", "Լոնդոնում": "B-LOC"}
        return [[kinds.get(word, "O") for word in words] for words in sentences]

    options = {"recogniser": SimpleNamespace(tag=tag), "verdicts": {"Ռոբերտ": False}}
    told = accepting(model, ("Մարտին", "Martin"))
    assert marked(f"\n{TEXT}", told, "base", **options) == ["Մարտին", "Լոնդոն"]


def test_only_a_recogniser_marks_a_script_without_spaces():
    thai = model_of("th")
    with pytest.raises(InputError, match="no spaces between words"):
        mark_names("ไปลอนดอน", thai)
    second_half = SimpleNamespace(tag=lambda lines: [["O"] * 2 + ["I-LOC"] * 6 for _ in lines])
    assert marked("ไปลอนดอน", thai, "text", "spelling", recogniser=second_half) == [
        ("ลอนดอน", "London")
    ]


def test_a_text_without_an_end_is_streamed(model, monkeypatch):
    monkeypatch.setattr(marking_module, "_CHARACTERS_AT_ONCE", 100)
    lines = Marker(model).mark_lines(f"{number} թվին նա տեսավ Փարիզը։" for number in count())
    assert [name.spelling for (name,) in islice(lines, 20)] == ["Paris"] * 20


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["Արամ", "Փարիզում", "Նյու Յորք", "Խ", "ՄԱԿ", "և", "A", "7", "Ա" * 300])
        | st.text(" .-/«»։\n\r\u200b\u0301😀", max_size=2),
        max_size=14,
    )
)
def test_names_are_stretches_of_their_text_in_order(model, pieces):
    text, done = "".join(pieces), 0
    for name in Marker(model).mark(text):
        assert done <= name.start < name.stop
        assert text[name.start : name.stop] == name.text
        assert name.base
        assert "\n" not in name.text
        done = name.stop
