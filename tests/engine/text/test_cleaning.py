import unicodedata

import pytest
from hypothesis import given

from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import as_name, fold_english
from tests.support.strategies import quick, tricky_text


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        pytest.param("\u095bोया", "\u091c\u093cोया", id="nukta"),
        pytest.param("രാമ\u0d28\u0d4d\u200d", "രാമ\u0d7b", id="chillu"),
        pytest.param("\u0dc1\u0dca\u200d\u0dbb\u0dd3", "\u0dc1\u0dca\u200d\u0dbb\u0dd3", id="sri"),
        pytest.param("علی\u200c\u200cرضا", "علی\u200cرضا", id="doubled joiner"),
        pytest.param("علی\u200c رضا\u200c", "علی رضا", id="final joiner"),
        pytest.param("ג'ורג'", "ג\u05f3ורג\u05f3", id="geresh as apostrophe"),
        pytest.param("ג\u2019ורג\u2019", "ג\u05f3ורג\u05f3", id="geresh as quote"),
        pytest.param('רמב"ם', "רמב\u05f4ם", id="gershayim"),
        pytest.param("\ufee3\ufea4\ufee4\ufeaa", "محمد", id="presentation forms"),
        pytest.param("\u200e\u200fדוד\u200b\ufeff", "דוד", id="direction marks"),
        pytest.param(" Jean\u00a0\tLuc\n", "Jean Luc", id="spaces"),
    ],
)
def test_clean_form(typed, expected):
    assert clean(typed) == expected


@pytest.mark.parametrize("name", ["น้ำ", "Երևան", "ㄱ", "דָּוִד", "O'Brien", "José", "King, Jr."])
def test_cleaning_spares_what_blanket_compatibility_folding_would_change(name):
    assert len(clean(name)) == len(name)
    assert set(clean(name)) == set(name)


@quick
@given(tricky_text)
def test_cleaning_twice_is_cleaning_once(text):
    assert clean(clean(text)) == clean(text)


@quick
@given(tricky_text)
def test_what_cannot_be_seen_makes_no_difference(text):
    assert clean(unicodedata.normalize("NFD", text)) == clean(text)
    assert clean(f"\ufeff {text}\u200f\u00a0\r\n") == clean(text)


@quick
@given(tricky_text)
def test_a_clean_name_fits_one_cell_and_any_database(text):
    cleaned = clean(text)
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, cleaned))
    assert cleaned == unicodedata.normalize("NFC", cleaned.strip())


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("O'Brien", "obrien"),
        ("O\u2019Brien", "obrien"),
        ("José", "jose"),
        ("Jose\u0301", "jose"),
        ("Jean-Luc", "jean luc"),
        ("King, Jr.", "king jr"),
        ("Wałęsa ☺", "walesa"),
        ("Արամ", ""),
    ],
)
def test_english_is_folded_for_the_model(typed, folded):
    assert fold_english(typed) == folded


def test_english_is_shown_as_a_name():
    assert as_name("aram") == "Aram"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("センタ-", "センター"),
        ("コ―ヒ－", "コーヒー"),
        ("ジャン-ポール", "ジャン-ポール"),
        ("カ゛ハ゜", "ガパ"),
        ("ล\u0e4d\u0e32", "ล\u0e33"),
        ("น\u0e4d\u0e49\u0e32", "น\u0e49\u0e33"),
        ("\u0e40\u0e40ม่", "\u0e41ม่"),
        ("म\u093e\u0947हन", "म\u094bहन"),
        ("\u0905\u093e\u0947म", "\u0913म"),
        ("ल\u0915\u094d\u0937\u094d\u093eमण", "ल\u0915\u094d\u0937मण"),
        ("\u0a72\u0a3fਕ", "\u0a07ਕ"),
        ("\u0649\u0654", "\u0626"),
    ],
)
def test_a_look_alike_typing_is_the_letter_that_was_meant(typed, meant):
    assert clean(typed) == meant
