import string

import pytest

from bootstrapping.demo import demo
from bootstrapping.protocol.english import english_prompts
from bootstrapping.protocol.letters import Slot, filled_slots, letter_label, letters_to_cover, slots
from bootstrapping.protocol.warnings import concerns
from bootstrapping.text.languages import languages
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script
from tests.text.test_orthography import orthography_of


@pytest.mark.parametrize(("code", "letter"), [("hi", "ि"), ("he", "ן"), ("ru", "ь"), ("ko", "ㅏ")])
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
    ],
)
def test_concerns(native, english, script, codes):
    assert [concern.code for concern in concerns(native, english, script)] == codes


def test_early_prompts_mix_local_and_foreign_names_and_cover_english_spelling():
    prompts = english_prompts(["AM"], count=300)
    early = " ".join(prompts[:80]).lower()
    assert len(set(prompts)) == 300
    assert {"Yerevan", "Gyumri", "John", "London"} <= set(prompts)
    assert all(group in early for group in [*string.ascii_lowercase, "th", "ph", "ck", "oo", "wh"])


def test_prompts_take_the_leads_names_but_not_ordinary_words():
    listed = [("county", 900), ("the", 800), ("district", 700), ("petrosyan", 5), ("O'Hara", 2)]
    prompts = english_prompts([], listed, count=20)
    assert {"Petrosyan", "O'Hara"} <= set(prompts)
    assert {"County", "The", "District"}.isdisjoint(prompts)


def test_the_demo_has_real_pairs_and_other_names_to_mine():
    sample = demo()
    words = {word for word, _ in sample.vocabulary}
    assert len(sample.pairs) == 150
    assert 1000 <= len(words) <= 2000
    assert words.isdisjoint(native for native, _ in sample.pairs)
    assert all(in_script(word, "Armn") for word in words)
    assert sum(bool(concerns(*pair, "Armn")) for pair in sample.pairs) < 5
    assert demo() == sample
