import pytest

from bootstrapping.text import scripts
from bootstrapping.text.units import romanise, unit_label, units
from bootstrapping.text.words import split_words, tokens


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("यह किताब है।", ["यह", "किताब", "है"]),
        ("สมศักดิ์", ["สมศักดิ์"]),
        ("Արա՞մ։", ["Արամ"]),
        ("ג'ורג' אמר 'שלום'", ["ג׳ורג׳", "אמר", "שלום"]),
        ("አበበ፡በቀለ።", ["አበበ", "በቀለ"]),
        ("1990ին Անին", ["Անին"]),
    ],
)
def test_tokens(text, words):
    assert list(tokens(text)) == words


@pytest.mark.parametrize(
    "name", ["Ժան-Լյուկ", "בן־גוריון", "马克·吐温", "ジョン・スミス", "አበበ፡በቀለ"]
)
def test_each_script_parts_the_words_of_a_name_in_its_own_way(name):
    assert split_words(name) == name.translate(dict.fromkeys(map(ord, "-־·・፡"), " ")).split()


def test_ethiopic_syllables_share_their_consonant_and_their_vowel():
    mi, ma, li = units("ሚ"), units("ማ"), units("ሊ")
    assert (mi[0], mi[1]) == (ma[0], li[1])
    assert [romanise(unit) for unit in mi] == ["m", "i"]
    assert [unit_label(unit) for unit in mi] == ["መ", "-i"]


def test_hangul_is_split_to_jamo():
    assert [romanise(unit) for unit in units("한")] == ["h", "a", "n"]
    assert [unit_label(unit) for unit in units("한")] == ["ㅎ", "ㅏ", "ㄴ"]


def test_a_nukta_letter_is_one_unit():
    assert [romanise(unit) for unit in units("ਜ\u0a3cਾ")] == ["z", "a"]


@pytest.mark.parametrize(
    ("texts", "script"),
    [
        (["Արամ", "Ani", "Անի"], "Armn"),
        (["田中", "スミス"], "Jpan"),
        (["한나"], "Kore"),
        (["卡特"], "Hani"),
        (["ᏣᎳᎩ"], "Cher"),
        (["12", "?"], None),
    ],
)
def test_main_script(texts, script):
    assert scripts.main_script(texts) == script


def test_a_script_may_be_a_mix():
    assert scripts.in_script("田中さん", "Jpan")
    assert scripts.in_script("卡特", "Hant")
    assert not scripts.in_script("Aram", "Armn")
    assert not scripts.in_script("123", "Armn")
    assert scripts.mixed_script_letters("田中さん") == []


def test_a_look_alike_letter_is_found():
    assert scripts.mixed_script_letters("Зhанна") == ["h"]
    assert scripts.mixed_script_letters("Пётр III") == []


def test_facts_about_scripts():
    assert [scripts.direction(code) for code in ("Hebr", "Thaa", "Armn")] == ["rtl", "rtl", "ltr"]
    assert [scripts.is_unspaced(code) for code in ("Khmr", "Hans", "Kore")] == [True, True, False]
    assert scripts.script_name("Guru") == "Gurmukhi"
