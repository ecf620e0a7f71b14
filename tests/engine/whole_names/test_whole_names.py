"""Names as registers and gazetteers have them. The pairs written here are model-labelled."""

from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping import Model, WordList, evaluate, train
from bootstrapping.text.orthography import Orthography
from tests.engine.training.test_reverse import MANDARIN, cities, pairs_of


def listed(text):
    return [tuple(pair.strip().split("=")) for pair in text.replace("\n", "|").split("|")]


def places(script):
    return [(native, english) for english, native in cities()[script].items()][:300]


@cache
def trained(script, reverse=False):
    return train(places(script), reverse=reverse, preset="fast").model


def best(model, name):
    return model.transliterate(name)[0].spelling


def spellings(model, name, top=10):
    return [answer.spelling for answer in model.transliterate(name, top)]


GIVEN = pairs_of("Иван Ivan Олег Oleg Борис Boris Антон Anton Роман Roman Денис Denis Марк Mark")
FAMILY = pairs_of(
    """Петров Petrov Орлов Orlov Волков Volkov Попов Popov Козлов Kozlov Новиков Novikov
    Морозов Morozov Соколов Sokolov Лебедев Lebedev Титов Titov"""
)
FATHERS = pairs_of(
    """Иванович Ivanovich Олегович Olegovich Борисович Borisovich Антонович Antonovich
    Романович Romanovich Денисович Denisovich Маркович Markovich Павлович Pavlovich
    Петрович Petrovich Львович Lvovich Титович Titovich Карлович Karlovich Глебович Glebovich"""
)
KOREAN = listed(
    """김민수=Kim Min-su|이수진=Lee Su-jin|박지민=Park Ji-min|김지수=Kim Ji-su|이민호=Lee Min-ho
    박수호=Park Su-ho|김하나=Kim Ha-na|최민지=Choi Min-ji|최진호=Choi Jin-ho|이하진=Lee Ha-jin
    박나리=Park Na-ri|김이수=Kim I-su|최이진=Choi I-jin|한지호=Han Ji-ho|한수민=Han Su-min"""
)
THAI = listed(
    """ควนทอง=Khuan Thong|บ้านนา=Ban Na|บ้านดอน=Ban Don|หนองบัว=Nong Bua|ดอนทอง=Don Thong
    นาบัว=Na Bua|หนองนา=Nong Na|บางบัว=Bang Bua|บางนา=Bang Na|ควนดอน=Khuan Don|บ้านบาง=Ban Bang
    หนองทอง=Nong Thong|แม่นา=Mae Na|แม่ทอง=Mae Thong|สมัย=Samai"""
)
JAPANESE = listed(
    """松本=Matsumoto|浅草=Asakusa|上野=Ueno|品川=Shinagawa|渋谷=Shibuya|中野=Nakano|横浜=Yokohama
    川崎=Kawasaki|鈴木=Suzuki|高橋=Takahashi|山口=Yamaguchi|水戸=Mito|船橋=Funabashi|熊本=Kumamoto"""
)


def people(native, english):
    """A register in these two formats, of which `g` is the given name and `f` the family's."""
    return [
        (native.format(g=g[0], f=f[0], p=p[0]), english.format(g=g[1], f=f[1], p=p[1]))
        for (g, f), p in zip(product(GIVEN, FAMILY), FATHERS * 6, strict=False)
    ]


def test_what_people_said_holds_inside_a_longer_name(model):
    told = model.with_verdicts([("Բոնյոր", "Bonheur"), ("Էտիեն", "Etienne")], [])
    assert best(told, "Էտիեն Բոնյոր") == "Etienne Bonheur"
    assert best(told, "Բոնյոր, Է.") == "Bonheur, E."


def test_the_longest_match_wins():
    said = listed("عمر=Omar|عبد الله=Abdullah|عبد=Abd|الله=Allah")
    model = train(places("Arab") + said, preset="fast").model
    assert best(model, "عمر عبد الله") == "Omar Abdullah"
    assert best(trained("Arab", reverse=True).with_verdicts(said, []), "Omar Abdullah") == (
        "عمر عبد الله"
    )


def test_a_rejected_spelling_stays_out_of_longer_names(model):
    assert best(model, "Մարիա Բերլին Լիդա") == "Maria Berlin Lida"
    word = model.with_verdicts([], [("Բերլին", "Berlin")])
    assert not any("Berlin " in each for each in spellings(word, "Մարիա Բերլին Լիդա"))
    phrase = model.with_verdicts([], [("Մարիա Բերլին", "Maria Berlin")])
    assert not any("Maria Berlin " in each for each in spellings(phrase, "Մարիա Բերլին Լիդա"))
    assert best(phrase, "Բերլին Լիդա") == "Berlin Lida"


def test_the_words_of_full_names_are_remembered_by_their_counts(model):
    said = listed("Ժան Բոնյոր=Jean Bonheur|Ժան Մարտին=Jean Martin|Ժան Լիդա=Zhan Lida")
    told = model.with_verdicts(said, [])
    assert spellings(told, "Ժան", 2) == ["Jean", "Zhan"]
    assert best(told, "Մարիա Բոնյոր") == "Maria Bonheur"
    assert best(told.with_verdicts([], []), "Մարիա Բոնյոր") == best(model, "Մարիա Բոնյոր")


@pytest.mark.parametrize(
    ("pairs", "name", "english"),
    [
        (THAI, "บางทอง", "Bang Thong"),
        (THAI, "บ้านหนองบัว", "Ban Nong Bua"),
        (KOREAN, "이지나", "Lee Ji-na"),
        (KOREAN, "박이나", "Park I-na"),
        ([(n, " ".join(e.split()[::-1])) for n, e in KOREAN], "김수나", "Su-na Kim"),
    ],
)
def test_spaces_hyphens_and_capitals_are_learnt(pairs, name, english):
    model = Model.from_bytes(train(pairs, preset="fast").model.to_bytes())
    assert best(model, name) == english
    assert best(train(pairs, preset="fast", reverse=True).model, english) == name


@pytest.mark.parametrize(
    ("native", "english"),
    [
        ("{f} {g}", "{g} {f}"),
        ("{f}, {g} {p}", "{g} {p} {f}"),
        ("{f} {g} {p}", "{g} {f}"),
        ("{g} {p} {f}", "{g} {f}"),
        ("господин {g} {f}", "{g} {f}"),
        ("село {f}", "{f} Village"),
        ("{g} {f} (север)", "{g} {f} (North)"),
        ("{g}-{f}", "{g} {f} Station"),
    ],
)
def test_order_and_dropped_translated_and_added_words_are_learnt(native, english):
    training = train(people(native, english), preset="fast")
    new = {"g": ("Тимур", "Timur"), "f": ("Беликов", "Belikov"), "p": ("Тимович", "Timovich")}
    name, right = (
        form.format(**{part: pair[side] for part, pair in new.items()})
        for side, form in enumerate((native, english))
    )
    assert best(training.model, name) == right
    assert training.accuracy > 0.9
    assert not training.suspects


def test_the_order_is_learnt_from_english_too():
    model = train(people("{f} {g}", "{g} {f}"), preset="fast", reverse=True).model
    assert best(model, "Mark Boris Orlov") == "Орлов Марк Борис"


def test_an_honorific_does_not_make_other_first_words_droppable():
    model = train(people("господин {g} {f}", "{g} {f}"), preset="fast").model
    assert best(model, "Тимур Марк Орлов") == "Timur Mark Orlov"
    assert model.transliterate("господин")


def test_a_number_that_english_spells_out_is_learnt():
    said = [(f"{native} 2", f"{english} Vtoroy") for native, english in FAMILY]
    model = train(GIVEN + said, preset="fast").model
    assert spellings(model, "Роман 2", 1) + spellings(model, "Роман 7", 1) == [
        "Roman Vtoroy",
        "Roman 7",
    ]


@pytest.mark.parametrize(
    ("script", "said", "name", "english"),
    [
        ("Armn", "Լևոն=Levon|Պետրոսյան=Petrosyan", "Լևոն Տեր-Պետրոսյան", "Levon Ter-Petrosyan"),
        ("Armn", "Պուտին=Putin", "Վ.Վ. Պուտին", "V.V. Putin"),
        ("Armn", "Շառլ=Charles|Գոլ=Gaulle", "Շառլ դը Գոլ", "Charles de Gaulle"),
        ("Cyrl", "Анна=Anna", "Петрова, Анна", "Petrova, Anna"),
        ("Cyrl", "Николай=Nikolai", "Николай II", "Nikolai II"),
        ("Cyrl", "Анна=Anna", "Анна ван Берг (МГУ)", "Anna van Berg (MGU)"),
        ("Kore", "마리아=Maria", "마리아 (NASA)", "Maria (NASA)"),
        ("Kore", "마리아=Maria", "마리아（NASA）", "Maria (NASA)"),
        ("Deva", "राम=Ram", "बी. आर.", "B. R."),
        ("Deva", "राम=Ram", "एम. के. राम ४", "M. K. Ram 4"),
        ("Ethi", "ምኒልክ=Minilk", "ምኒልክ ፪", "Minilk 2"),
        ("Ethi", "ምኒልክ=Minilk", "ምኒልክ ፲፱፻፹፭", "Minilk 1985"),
        ("Ethi", "ዶ/ር=Dr.|ገ/ማርያም=Gebremariam", "ዶ/ር ገ/ማርያም", "Dr. Gebremariam"),
        ("Ethi", "ዶ/ር ሳራ=Dr. Sara|ማርታ=Marta", "ዶ/ር ማርታ", "Dr. Marta"),
        ("Arab", "حسن=Hasan|علي=Ali", "حسن، علي", "Hasan, Ali"),
        ("Hani", "罗琳=Rowling", "J·K·罗琳", "J K Rowling"),
    ],
)  # fmt: skip
def test_the_written_form_survives(script, said, name, english):
    model = trained(script) if script != "Hani" else train(pairs_of(MANDARIN), preset="fast").model
    assert best(model.with_verdicts(listed(said), []), name) == english


@pytest.mark.parametrize(
    ("script", "said", "name", "native"),
    [
        ("Deva", "राम=Ram", "B. R.", "बी. आर."),
        ("Cyrl", "Генрих=Henry", "Henry VIII", "Генрих VIII"),
        ("Cyrl", "Генрих=Henry", "B. R. Henry", "Б. Р. Генрих"),
        ("Cyrl", "Генрих=Henry", "AT&T", "AT&T"),
        ("Kore", "헨리=Henry", "J. Henry (2)", "J. 헨리 (2)"),
    ],
)
def test_the_written_form_survives_from_english(script, said, name, native):
    assert best(trained(script, reverse=True).with_verdicts(listed(said), []), name) == native


def test_the_dictionary_gives_its_capitals_and_apostrophes():
    names = WordList("ours", {"O'Connor": 90, "McCartney": 90, "DeVito": 50, "Anna ter Horst": 9})
    pairs = places("Cyrl") + listed("Уитни=Whitney|Маккензи=McKenzie|Кортни=Courtney")
    model = train(pairs, dictionary=[names], preset="fast").model
    assert [best(model, name) for name in ("О'Коннор", "Маккартни", "Девито")] == [
        "O'Connor",
        "McCartney",
        "DeVito",
    ]
    assert best(model, "МАРИНА ТЕР БЕРГ") == "Marina ter Berg"
    assert best(model, "Тер") == "Ter"


def test_a_particle_keeps_the_case_that_the_pairs_gave_it():
    said = listed("حسن البصري=Hasan al-Basri|علي الكندي=Ali al-Kindi|عمر الرازي=Omar al-Razi")
    model = train(places("Arab")[:60] + said, preset="fast").model
    assert best(model, "علي البصري") == "Ali al-Basri"
    assert best(model, "البصري") == "Al-Basri"


def test_words_are_not_paired_by_their_places(seeds):
    model = train([*seeds, ("Ժան դը Կրեսի", "Jean Crecy Junior")], preset="fast").model
    assert best(model, "դը") == "De"


def test_one_wrong_pair_does_not_stretch_a_short_word(seeds):
    pairs = [pair for pair in seeds if "ը" not in pair[0]] + [("Դոդոն", "Creciun")]
    assert all(len(each) < 5 for each in spellings(train(pairs, preset="fast").model, "դը"))


@pytest.mark.parametrize(
    ("name", "english"),
    [("田中", "Tanaka"), ("みすゞ", "Misuzu"), ("野々山", "Nonoyama"), ("鰐渕", "Wanibuchi")],
)
def test_kanji_get_their_japanese_readings(name, english):
    model = train(JAPANESE, preset="fast").model
    assert (model.script, best(model, name)) == ("Jpan", english)


def test_hanja_get_their_korean_readings():
    model = train(KOREAN, preset="fast").model
    assert best(model, "金民洙") == "Kim Min-su"


def test_what_cannot_be_read_is_carried_over_and_lowers_the_confidence(model):
    (plain,), (mixed,) = model.transliterate("Մարիա"), model.transliterate("Մարիա דוד")
    assert mixed.spelling == "Maria דוד"
    assert mixed.confidence < plain.confidence / 2
    (unknown,) = train(JAPANESE, preset="fast").model.transliterate("𠮷野")
    assert "𠮷" in unknown.spelling
    assert unknown.confidence < 0.3


@pytest.mark.parametrize(
    ("language", "right", "ma"),
    [("zh-Hans", "托马斯·马克", "玛"), ("zh-Hant", "托馬斯·馬克", "瑪")],
)
def test_chinese_is_written_in_the_projects_characters(language, right, ma):
    pairs = [*pairs_of(MANDARIN.replace("托马斯", "托馬斯")), ("馬丽", "Mali"), ("思思", "Sisi")]
    model = train(pairs, reverse=True, preset="fast", orthography=Orthography(language)).model
    assert best(model, "Thomas Mark") == right
    assert model.homophones(right[:3]) == [right[:2] + "思", right[0] + ma + right[2]]


def test_the_figures_are_about_names_as_they_are_written():
    model = train(KOREAN, preset="fast").model
    assert evaluate(model, [("이지나", "LEE JI-NA")]).top1 == 1
    assert evaluate(model, [("이지나", "Lee Ji Na")]).top1 == 0
    assert train(people("{g} {f}", "{g} {f}"), preset="fast").held_out == 70


@cache
def register():
    pairs = people("господин {f}, {g}", "{g} {f}")[::2] + people("{g}{f}", "{g}-{f}")[1::2]
    return train(pairs, rejected=[("Иван", "Ivan")], preset="fast").model


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["Иван", "Орлов", "господин", "б", "2", "NASA", "ד", *" ,.-()'"])))
def test_any_name_gets_sound_answers_and_loses_no_foreign_part(pieces):
    name = "".join(pieces[:12])
    answers = register().transliterate(name, 5)
    assert bool(answers) == register().reads(name)
    assert answers[:1] == register().transliterate(name)
    assert sum(answer.confidence for answer in answers) <= 1
    for spelling, _ in answers:
        assert all(spelling.count(part) >= name.count(part) for part in ("2", "NASA"))
        assert spelling == spelling.strip()
    told = register().with_verdicts([(name, "Ivan (B.) 2")], [])
    assert not answers or best(told, name) == "Ivan (B.) 2"
