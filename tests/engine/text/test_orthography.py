import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrapping.text.languages import language
from bootstrapping.text.orthography import Orthography
from tests.support.strategies import quick, tricky_text


def orthography_of(code):
    return Orthography(code, language(code).alphabet)


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("hi", ["\u095bोया", "\u091c\u093cोया"]),
        ("ml", ["രാമ\u0d7b", "രാമ\u0d28\u0d4d\u200d"]),
        ("he", ["ג\u05f3ורג\u05f3", "ג'ורג'", "ג\u2019ורג\u2019"]),
        ("he", ["דָּוִד", "דוד"]),
        ("ar", ["مُحَمَّد", "محمد", "\ufee3\ufea4\ufee4\ufeaa", "محـمد"]),
        ("ar", ["عل\u064a", "عل\u06cc"]),
        ("fa", ["عل\u064a\u200cرضا", "عل\u06ccرضا"]),
        ("hy", ["Երևան", "Երեւան", "ԵՐԵՎԱՆ"]),
        ("hy", ["ԱՐԱՄ", "Արամ", "Արա՞մ։"]),
        ("el", ["Νίκος", "ΝΙΚΟΣ", "νίκοσ"]),
        ("ru", ["Ива\u0301н", "иван"]),
        ("zh", ["馬克", "马克"]),
        ("zh", ["马克·吐温", "馬克 吐溫"]),
        ("ja", ["ｶﾞﾝｼﾞｰ", "ガンジー"]),
    ],
)
def test_spellings_of_one_name_share_a_key(code, spellings):
    for orthography in (orthography_of(code), Orthography()):
        assert len({orthography.key(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    ("code", "first", "second"),
    [
        ("he", "ג׳ורג׳", "ג׳ורג"),
        ("yi", "אַן", "אָן"),
        ("dv", "ދަ", "ދި"),
        ("ar", "على", "علي"),
        ("ru", "Йен", "Иен"),
    ],
)
def test_marks_that_a_language_needs_tell_names_apart(code, first, second):
    orthography = orthography_of(code)
    assert orthography.key(first) != orthography.key(second)


@pytest.mark.parametrize("both", [("և", "եւ"), ("\u064a", "\u06cc"), ("馬", "马")])
def test_an_alphabet_with_both_variants_keeps_them_apart(both):
    orthography = Orthography(alphabet=both)
    assert orthography.key(both[0]) != orthography.key(both[1])


@quick
@given(tricky_text, st.sampled_from(["hy", "he", "yi", "fa", "ur", "el", "zh"]))
def test_the_key_of_a_key_is_itself(text, code):
    for orthography in (orthography_of(code), Orthography()):
        assert orthography.key(orthography.key(text)) == orthography.key(text)


@pytest.mark.parametrize(
    ("code", "name", "letters"),
    [
        ("pa", "\u0a36ਾਮ", ["ਸ\u0a3c", "ਾ", "ਮ"]),
        ("hy", "Լուսո", ["լ", "ու", "ս", "ո"]),
        ("hy", "Սեւակ", ["ս", "և", "ա", "կ"]),
        ("hy", "Եվա", ["ե", "վ", "ա"]),
        ("he", "ג'וֹן", ["ג׳", "ו", "ן"]),
        ("am", "ሚካ", ["መ", "ከ"]),
        ("ko", "한나", ["ㅎ", "ㅏ", "ㄴ", "ㄴ", "ㅏ"]),
        ("fa", "عل\u064a", ["ع", "ل", "\u06cc"]),
        ("yue", "馬克", ["馬", "克"]),
    ],
)
def test_letters_are_those_of_the_alphabet(code, name, letters):
    assert orthography_of(code).letters(name) == letters


def test_points_are_inferred_to_matter_only_where_they_are_common():
    hebrew = Orthography.infer(["דָּוִד", "שרה", "משה", "רחל", "יעל"])
    yiddish = Orthography.infer(["אַבֿרהם", "מאָטל", "שרה"])
    assert hebrew.key("דָּוִד") == hebrew.key("דוד")
    assert yiddish.key("מאָטל") != yiddish.key("מאַטל")


def test_a_stray_keyboard_variant_is_inferred_to_be_the_usual_letter():
    orthography = Orthography.infer(["عل\u06cc"] * 20 + ["عل\u064a"])
    assert orthography.key("عل\u064a") == "عل\u06cc"


def test_an_alphabet_read_back_from_json_is_the_same_orthography():
    assert {Orthography("hy", ["ա", "ու"])} == {Orthography("hy", ("ա", "ու"))}
