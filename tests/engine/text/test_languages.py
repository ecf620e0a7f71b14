import unicodedata

import pytest

from bootstrapping.text.languages import language, languages, parse_alphabet


def test_every_alphabet_holds_only_letters_and_survives_editing():
    assert len(languages()) > 175
    for found in languages():
        assert all(unicodedata.category(letter[0])[0] in "LM" for letter in found.alphabet)
        assert parse_alphabet(" ".join(found.alphabet)) == found.alphabet, found.code


@pytest.mark.parametrize(
    ("code", "present", "absent"),
    [
        ("hy", "ու և", "ւ"),
        ("hyw", "ձ շ չ ֆ", ""),
        ("he", "ג׳ ך ץ׳", "\u05b8"),
        ("ky", "в ф ц щ ь", ""),
        ("sah", "в е ё ж з ф ц ш щ ъ ь ю я", ""),
        ("dv", "ޙ ޢ", ""),
        ("sr", "ј", "й щ я"),
        ("ka", "ა", "ⴀ ჱ"),
        ("fa", "ی ک", "ي ك ى"),
        ("pa", "ਸ\u0a3c ਂ ਾ", "੧ ੴ \u0a3c"),
        ("hi", "ज\u093c ॉ", "ॐ"),
        ("ta", "ீ ்", ""),
        ("ar", "ة ى", "\u0640 \u064e"),
        ("el", "σ α", "ς ά"),
        ("ru", "ё ь", "\u0301"),
        ("ko", "ㄱ ㅏ", "가"),
    ],
)
def test_proposed_alphabets_are_mended(code, present, absent):
    alphabet = set(language(code).alphabet)
    assert alphabet >= set(present.split())
    assert alphabet.isdisjoint(absent.split())


def test_loan_letters_stand_where_speakers_look_for_them():
    assert "".join(language("ky").alphabet).startswith("абвгд")


def test_a_language_is_found_with_or_without_its_script():
    hebrew = language("he")
    assert (hebrew.name, hebrew.direction, hebrew.countries) == ("Hebrew", "rtl", ("IL",))
    assert language("he_Hebr") == language("he-Hebr") == hebrew
    assert language("zh-Hant").script == "Hant"
    assert language("he-Cyrl") is None


@pytest.mark.parametrize("typed", ["а б в", "А, а, Б, б, В", "абв", "а-в", "{а} 1 б\nв"])
def test_an_alphabet_is_typed_in_many_ways(typed):
    assert parse_alphabet(typed) == ("а", "б", "в")


def test_a_mark_is_typed_with_its_dotted_circle():
    assert parse_alphabet("ਕ ◌ਾ ու") == ("ਕ", "ਾ", "ու")
