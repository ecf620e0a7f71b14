import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bootstrapping import InputError, train
from bootstrapping.dictionary.gazetteer.places import time_zone_cities
from bootstrapping.names.spelling import spell_names
from bootstrapping.sentences import Glossary, read_glossary, render
from bootstrapping.shell import app
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script
from tests.support.english_tagger import tagger

TERMS = [
    ("Վրաստան (երկիր)", "Georgia (country)"),
    ("Դելի", "Delhi"),
    ("Դելիի համալսարան", "University of Delhi"),
    ("Դելիի շրջան", "Delhi region"),
    ("Նյու Յորք", "New York"),
    ("Յորք քաղաք", "York"),
    ("Հույս", "Hope"),
    ("ԱՄՆ", "US"),
]
GLOSSARY = Glossary(TERMS)


def names(text, model, **options):
    [rendering] = render([text], model, tagger(), GLOSSARY, **options)
    assert all(text[name.start : name.stop] == name.text for name in rendering.names)
    return rendering.names


def test_the_glossary_comes_first_then_checked_pairs_then_the_model(reverse):
    found = names("😀 Aram is going to Georgia with Anna.", reverse)
    assert [(n.text, n.type, n.spellings[0].sources) for n in found] == [
        ("Aram", "person", ("checked",)),
        ("Georgia", "place", ("glossary",)),
        ("Anna", "person", ("model",)),
    ]
    assert [n.spellings[0].spelling for n in found[:2]] == ["Արամ", "Վրաստան"]
    assert in_script(found[2].spellings[0].spelling, "Armn")


@pytest.mark.parametrize(
    ("text", "name", "begins", "sources"),
    [
        ("We saw the University of Delhi in 1984.", "University of Delhi", "Դելիի հ", "glossary"),
        ("Anna met Aram in the Delhi region", "Delhi", "Դելի", "glossary"),
        (
            "Anna’s sister works at New York Times.",
            "New York Times",
            "Նյու Յորք ",
            "glossary model",
        ),
        ("Anna is going to U.S. with Aram.", "U.S.", "ԱՄՆ", "glossary"),
        ("Aram Smith is going to Paris with Anna.", "Aram Smith", "Արամ ", "checked model"),
    ],
)
def test_the_longest_known_phrase_is_taken(reverse, text, name, begins, sources):
    [best] = {each.text: each for each in names(text, reverse)}[name].spellings
    assert best.spelling.startswith(begins)
    assert best.sources == tuple(sources.split())


def tagging(**tags):
    """A recogniser that gives these words these tags."""
    return SimpleNamespace(tag=lambda some: [[tags.get(w, "O") for w in words] for words in some])


@pytest.mark.parametrize(
    ("text", "tags", "rewritten"),
    [
        ("We beat Patiala today", {"Patiala": "B-PER"}, "We beat Պատիալա today"),
        ("Patiala won", {}, "Պատիալա won"),
        ("at the 2010 Asian Games", {"Asian": "B-MISC", "Games": "I-MISC"}, "at the Ասիադա 2010"),
        ("met Narendra Modi", {"Narendra": "B-PER", "Modi": "B-PER"}, "met Մոդի"),
        ("on the BBC", {"BBC": "B-ORG"}, "on the BBC"),
        ("in the United States", {"United": "B-LOC", "States": "I-LOC"}, "in the ԱՄՆ"),
        ("Hope is what we hope for", {}, "Hope is what we hope for"),
        ("a Japanese car", {"Japanese": "B-MISC"}, "a Japanese car"),
        ("South Korean cars", {"South": "B-MISC", "Korean": "I-MISC"}, "South Korean cars"),
        ("in Germany", {"Germany": "B-LOC"}, "in Գերմանիա"),
    ],
)
def test_what_was_saved_wins_whatever_the_recogniser_says(reverse, text, tags, rewritten):
    terms = [
        ("Պատիալա", "Patiala"),
        ("Ասիադա 2010", "2010 Asian Games"),
        ("Մոդի", "Narendra Modi"),
        ("BBC", "BBC"),
        ("ԱՄՆ", "United States"),
        ("Հույս", "Hope"),
    ]
    assert render([text], reverse, tagging(**tags), Glossary(terms))[0].rewritten == rewritten


def test_a_person_who_is_in_the_glossary_gets_the_other_reading_too(reverse):
    glossary = Glossary([("Հորդանան", "Jordan")])
    person, place = (
        render(["We saw Jordan"], reverse, tagging(Jordan=tag), glossary)[0].names[0]
        for tag in ("B-PER", "B-LOC")
    )
    assert person.spellings[0].spelling == place.spellings[0].spelling == "Հորդանան"
    assert person.other_reading.spelling == reverse.transliterate("Jordan")[0].spelling
    assert place.other_reading is None
    both = Glossary([("Հորդանան", "Jordan"), (person.other_reading.spelling, "Jordan")])
    assert spell_names([("Jordan", "person")], reverse, both)[0].other_reading is None


def test_a_term_holds_whole_and_outranks_a_rejection_and_teaches_nothing(reverse):
    glossary = Glossary([("Սև ծով", "Black Sea"), ("Տիգրան", "Tigran"), ("Արամե", "Aram")])
    names = [(name, "") for name in ("Black Sea Fleet", "Black", "Tigran", "Aram")]
    fleet, black, tigran, aram = (
        [each.spelling for each in spelt.spellings]
        for spelt in spell_names(names, reverse, glossary, top=2)
    )
    assert fleet[0].startswith("Սև ծով ")
    assert black == [answer.spelling for answer in reverse.transliterate("Black", 2)]
    assert (tigran[0], aram) == ("Տիգրան", ["Արամե", "Արամ"])


def test_a_countrys_name_is_used_only_if_the_language_is_certain():
    cities = [city[:2] for city in time_zone_cities("bg")[:60]]

    def source(language):
        model = train(cities, reverse=True, preset="fast", orthography=language).model
        return spell_names([("Germany", "place")], model, Glossary())[0].spellings[0].sources

    assert (source(Orthography("bg")), source(None)) == (("gazetteer",), ("model",))


@pytest.mark.parametrize("step", [1, -1])
def test_a_glossary_file_may_keep_a_name_in_latin_letters(step):
    terms = [("Դելի", "Delhi"), ("BBC", "British Broadcasting Corporation"), ("Լիմա", "Lima")]
    data = "\n".join("\t".join(term[::step]) for term in terms).encode()
    assert read_glossary(data, "terms.tsv", script="Armn").items == terms


def test_a_number_in_a_name_is_kept(reverse):
    assert (
        names("Anna's sister works at Studio 54.", reverse)[1].spellings[0].spelling[-3:] == " 54"
    )


def test_chinese_parts_a_persons_words_by_a_dot_and_others_by_nothing():
    chinese = "罗伯特 史密斯 安娜 卡特 丽莎 马克 大卫 彼得 约翰 玛丽".split()  # noqa: SIM905
    english = "Robert Smith Anna Carter Lisa Mark David Peter John Mary".split()  # noqa: SIM905
    model = train(zip(chinese, english, strict=True), reverse=True, preset="fast").model
    glossary = Glossary([("纽约", "New York"), ("时报", "Times")])
    [found] = render(["Robert Smith's sister works at New York Times."], model, tagger(), glossary)
    assert found.rewritten == "罗伯特·史密斯's sister works at 纽约时报."
    names = [("New York", "place"), ("New York", ""), ("Peter York", "")]
    spelt = spell_names(names, model, Glossary())
    assert ["·" in spellings[0].spelling for spellings, _ in spelt] == [False, False, True]


def test_a_rejected_spelling_is_not_given_whole_or_from_parts(reverse):
    [tigran, *_] = names("Tigran is going to Paris with Anna.", reverse, top=5)
    assert "Տիգրան" not in [each.spelling for each in tigran.spellings]
    text = "Aram Smith is going to Paris with Anna."
    first = names(text, reverse)[0].spellings[0].spelling
    told = reverse.with_verdicts([("Արամ", "Aram")], [(first, "Aram Smith")])
    assert names(text, told)[0].spellings[0].spelling != first


@pytest.mark.parametrize(
    "text", ["", "Nothing happened on the 3 days,  or later. 😀", "Արամը գնում է Լիմա։", "12 ½ 😀"]
)
def test_a_text_without_english_names_is_unharmed(reverse, text):
    [rendering] = render([text], reverse, tagger(), GLOSSARY)
    assert (rendering.rewritten, rendering.names) == (text, [])


@settings(max_examples=50, deadline=None)
@given(st.text() | st.text("Ab 1.-'😀ਮ\n\u200d\u0301"))
def test_whatever_a_recogniser_marks_only_latin_words_change(reverse, text):
    greedy = SimpleNamespace(tag=lambda sentences: [["I-LOC"] * len(s) for s in sentences])
    [rendering] = render([text], reverse, greedy, GLOSSARY)
    assert "".join(piece for piece, _ in rendering.pieces) == text
    assert all(rendering.rewritten.count(kept) == text.count(kept) for kept in "😀ਮ\n1")


def test_a_glossary_takes_no_rejected_pair_of_an_export():
    data = "native\tenglish\tstate\nԴելի\tDelhi\tchecked\nԴելա\tDelhi\trejected\n".encode()
    reading = read_glossary(data, "export.tsv")
    assert reading.items == [("Դելի", "Delhi")]
    assert (reading.skipped[-1].row, reading.skipped[-1].reason) == (3, "its state is rejected")


def test_the_command_answers_line_for_line(reverse, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reverse.save("model.onoma")
    tagger().save("tagger.onoma")
    (tmp_path / "terms.csv").write_text("Delhi,Դելի\nParis,Փարիզ\n", "utf-8")
    text = "Aram is going to Delhi with Aram.\n\n 12 😀\n"

    def run(*options):
        fixed = ["--recogniser", "tagger.onoma", "--glossary", "terms.csv"]
        return CliRunner().invoke(
            app, ["sentences", *options, *fixed], text, catch_exceptions=False
        )

    assert run("model.onoma", "--plain").stdout == "Արամ is going to Դելի with Արամ.\n\n 12 😀\n"
    place = json.loads(run("model.onoma", "--top", "2").stdout.splitlines()[0])["names"][1]
    assert (place["start"], place["stop"], len(place["spellings"])) == (17, 22, 2)
    assert place["spellings"][0] == {
        "spelling": "Դելի",
        "confidence": 0.95,
        "sources": ["glossary"],
    }
    with pytest.raises(InputError, match="it is a tagger"):
        run("tagger.onoma")
