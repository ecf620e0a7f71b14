import pytest

from bootstrapping.protocol.demo import demo
from bootstrapping.protocol.form import misshapen, spellings_in
from bootstrapping.protocol.letters import Slot, filled_slots, letter_label, letters_to_cover, slots
from bootstrapping.protocol.palette import palette
from bootstrapping.protocol.warnings import concerns
from bootstrapping.text.languages import language, languages
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script
from tests.engine.text.test_orthography import orthography_of


@pytest.mark.parametrize(
    ("code", "letter"), [("hi", "ि"), ("he", "ן"), ("he", "ץ׳"), ("ru", "ь"), ("ko", "ㅏ")]
)
def test_some_letters_are_never_asked_for_as_initials(code, letter):
    assert slots(orthography_of(code), [letter]) == [Slot(letter, "inside")]


def test_other_letters_have_two_slots():
    assert slots(orthography_of("hy"), ["ու"]) == [Slot("ու", "initial"), Slot("ու", "inside")]


def test_a_name_fills_the_slots_of_each_word():
    assert filled_slots(orthography_of("hy"), "Ուլ Լո") == {
        Slot("ու", "initial"),
        Slot("լ", "inside"),
        Slot("լ", "initial"),
        Slot("ո", "inside"),
    }


def test_every_letter_to_cover_can_be_filled():
    for found in languages():
        orthography = Orthography(found.code, found.alphabet)
        for letter in letters_to_cover(orthography):
            assert Slot(letter, "initial") in filled_slots(orthography, letter), found.code


def test_syllabaries_are_covered_by_rows_and_jamo():
    rows = letters_to_cover(orthography_of("am"))
    assert "መ" in rows
    assert "ሚ" not in rows
    assert len(rows) < 45
    assert len(letters_to_cover(orthography_of("ko"))) == 40


def test_han_is_covered_by_the_commonest_characters_of_the_vocabulary():
    vocabulary = [("卡特", 1), ("特雷", 1), ("馬特", 1), ("馬卡", 1), ("马克", 1)]
    letters = letters_to_cover(orthography_of("zh"), vocabulary)
    assert letters == ["特", "卡", "馬", "雷", "克"]


def test_letters_that_the_vocabulary_needs_are_covered_too():
    words = ["Нұрлан", "Нұргүл", "Bob", "Ђорђе", *(f"Айбек {n}" for n in range(1500))]
    plain = letters_to_cover(orthography_of("ky"))
    assert letters_to_cover(orthography_of("ky"), [(word, 1) for word in words]) == [*plain, "ұ"]


def test_a_letter_that_the_lead_took_out_is_not_brought_back_unless_it_is_a_loan():
    assert letters_to_cover(Orthography("ky", ("а",)), [("Вера", 1)]) == ["а", "в"]


def keys_of(code, met=()):
    return [key.text for key in palette(orthography_of(code), language(code).script, met).keys]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("he", "ברקוביץ׳"),
        ("dv", "މުޙައްމަދު"),
        ("el", "γιώργος"),
        ("uk", "мар’яна-ольга"),
        ("ar", "ڤيكتور"),
        ("si", "ශ්\u200dරී"),
        ("ja", "ジョン・スミス"),
    ],
)
def test_a_palette_can_type(code, name):
    assert set(name) <= set(keys_of(code))


def test_a_palette_takes_letters_of_its_script_from_the_projects_words():
    assert set(keys_of("ky", met=["ұ", "b"])) - set(keys_of("ky")) == {"ұ"}


def test_ethiopic_keys_stand_in_the_columns_of_their_vowels():
    keys = keys_of("am", met=["ቐ"])[:-1]
    assert all(ord(key) % 8 == place % 8 for place, key in enumerate(keys) if key)
    assert set(keys) >= {*language("am").alphabet, "ቒ"}


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        *((text, ["several_spellings"]) for text in ["Esperian, Esperiane", "A / B", "علي، علا"]),
        *((text, ["several_spellings"]) for text in ["Jon or John", "Ali (Aly)"]),
        *((text, ["digits_or_signs"]) for text in ["Irmak 😀", "Ar4m", "Ար4ամ", "Aram,", "Ani?"]),
        *((text, ["one_letter"]) for text in ["R", "Ր."]),
        ("김지우ㅓㄴ", ["loose_jamo"]),
        *((text, []) for text in ["King, Jr.", "O`Brien", "St. Jean-Luc", "Li", "José"]),
        *((text, []) for text in ["김", "王", "ג׳ורג׳", "ジャン＝ポール", "श्री", "ශ්\u200dරී"]),
    ],
)
def test_text_that_is_not_one_name(text, codes):
    assert [concern.code for concern in misshapen(text)] == codes


def test_several_spellings_are_told_apart():
    assert spellings_in("King, Jr. / King (Kyng)") == ["King, Jr.", "King", "Kyng"]


def test_a_mark_is_shown_on_a_dotted_circle():
    assert [letter_label(letter) for letter in ("ਾ", "ਕ")] == ["◌ਾ", "ਕ"]


@pytest.mark.parametrize(
    ("native", "english", "script", "codes"),
    [
        ("Արամ", "Aram", "Armn", []),
        ("Արամ", "", "Armn", []),
        ("ג׳ורג׳", "George", "Hebr", []),
        ("澤", "Jacques", "Hant", []),
        ("Aram", "Արամ", "Armn", ["swapped"]),
        ("Арам", "Aram", "Armn", ["wrong_script"]),
        ("Արամ", "Արամ", "Armn", ["not_english"]),
        ("Зhанна", "Zhanna", "Cyrl", ["mixed_script"]),
        ("Жанна", "Zh\u0430nna", "Cyrl", ["mixed_script"]),
        ("ಸೂರ್ಯ", "Sun", "Knda", ["translation"]),
        ("ಸೂರ್ಯ", "Surya", "Knda", []),
        ("이", "Lee", "Kore", []),
        ("Αθήνα", "Athens", "Grek", []),
        ("중국", "China", "Kore", ["translation"]),
        ("مصر", "Egypt", "Arab", ["translation"]),
    ],
)
def test_concerns(native, english, script, codes):
    assert [concern.code for concern in concerns(native, english, script)] == codes


def test_the_demo_has_real_pairs_and_other_names_to_mine():
    sample = demo()
    words = {word for word, _ in sample.vocabulary}
    assert len(sample.pairs) == 150
    assert 1000 <= len(words) <= 2000
    assert words.isdisjoint(native for native, _ in sample.pairs)
    assert all(in_script(word, "Armn") for word in words)
    assert {"Արամ", "Պետրոսյան"} <= set(sample.people)
    assert sum(bool(concerns(*pair, "Armn")) for pair in sample.pairs) < 5
    assert demo() == sample
