"""The languages that a lead can choose from, each with a proposed alphabet."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from bootstrapping.text.cleaning import clean
from bootstrapping.text.folding import KEYBOARD_VARIANTS, han_converter
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import HAN, LATIN, direction, in_script
from bootstrapping.text.units import DOTTED_CIRCLE

# Han has no alphabet. Until there is a vocabulary, these common spellers of foreign names serve.
_HAN_FOR_NAMES = (
    "阿埃艾安奥巴贝比波伯布达戴丹德迪蒂多恩尔法菲夫弗福格戈哈赫霍基吉加杰卡凯科克库拉莱兰"
    "勒雷利林卢鲁伦罗洛马曼梅米莫姆纳内尼诺帕佩皮普奇乔萨塞森什斯索塔泰特托瓦威维沃西希亚伊"
)
_SCRIPT_ALPHABETS = {
    "Kore": "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ",
    "Jpan": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨ"
    "ラリルレロワンガギグゲゴザジズゼゾダヂヅデドバビブベボパピプペポヴァィゥェォッャュョー",
}

# Where gflanguages is not the alphabet that speakers learn: each entry, and what replaces it.
_CORRECTIONS = {
    "hy": {"ւ": "ու", "ք": "ք և"},
    "he": {"ג": "ג ג׳", "ז": "ז ז׳", "צ": "צ צ׳", "ץ": "ץ ץ׳", "ת": "ת ת׳"},
    "hi": {
        "क": "क क़",
        "ख": "ख ख़",
        "ग": "ग ग़",
        "ज": "ज ज़",
        "ड": "ड ड़",
        "ढ": "ढ ढ़",
        "फ": "फ फ़",
    },
    "pa": {"ਲ": "ਲ ਲ਼", "ੰ": "ੰ ਂ"},
    "ta": {"ி": "ி ீ"},
    "yi": dict.fromkeys(map(chr, range(0x05B0, 0x05C3)), ""),  # its points come on their letters
    "ur": {"ا": "ا آ", "ن": "ن ں", "ی": "ئ ی"},
}
# Loan letters that gflanguages does not list: Dhivehi's dotted letters, for Arabic names.
_LOANS = {"dv": "ޘޙޚޛޜޝޞޟޠޡޢޣޤޥ"}
# These write foreign names in their own letters alone.
_WITHOUT_LOANS = {"bg", "cnr", "sr", "uk"}
# Listed as letters, but found in no name: sacred signs, abbreviations, Sanskrit vowels, and marks
# that only ever come as part of another letter.
_NOT_IN_NAMES = frozenset(
    "ੴੳੲॐऽঽઽఽಽૐऌঌഌఌಌৠൠౠೠૠൡৡౡೡฯๆๅ"
    "\u0944\u09c4\u09e2\u09e3\u093c\u09bc\u0a3c\u0b3c\u09d7\u0bd7\u0c55\u0c56\u0cd5\u0cd6"
    "\u0653\u0654\u0655\u0e3a\u0e4d\u0e4e\u17b4\u17b5"
)
_AUTONYMS = {"ko": "한국어"}

_range = re.compile(r"(\S)-(\S)")
_MAX_RANGE = 500


@dataclass(frozen=True)
class Language:
    code: str  # a BCP 47 tag, fit for HTML's lang attribute
    name: str
    autonym: str
    script: str
    direction: str
    alphabet: tuple[str, ...]
    countries: tuple[str, ...]
    speakers: int
    # Those of the alphabet's letters that only borrowed names have.
    loans: tuple[str, ...] = ()
    # Typed at times, but not worth a question: accented forms, and other languages' letters.
    spare_letters: tuple[str, ...] = ()


def languages() -> list[Language]:
    """The languages written outside the Latin script, by name."""
    return list(_catalogue().values())


def language(code: str) -> Language | None:
    """Finds "hy", "hy-Armn" and "hy_Armn" alike."""
    code = code.replace("_", "-")
    base, _, script = code.partition("-")
    matches = (found for found in languages() if found.code.partition("-")[0] == base)
    return _catalogue().get(code) or next((m for m in matches if script in ("", m.script)), None)


def parse_alphabet(typed: str) -> tuple[str, ...]:
    """Letters parted by spaces or commas, or run together; а-я is a range."""
    text = clean(typed.replace(DOTTED_CIRCLE, "")).lower()
    entries = re.findall(r"[^\s,;{}،、，]+", text)
    if len(entries) == 1 and not _range.fullmatch(entries[0]):
        entries = list(entries[0])
    letters = (letter for entry in entries for letter in _expand(entry))
    return tuple(dict.fromkeys(filter(_is_letter, letters)))


def _expand(entry: str) -> list[str]:
    if not (ends := _range.fullmatch(entry)):
        return [entry]
    codes = range(ord(ends[1]), ord(ends[2]) + 1)[:_MAX_RANGE]
    return [clean(chr(code)).lower() for code in codes]


def _is_letter(entry: str) -> bool:
    return bool(entry) and unicodedata.category(entry[0])[0] in "LM"


@cache
def _catalogue() -> dict[str, Language]:
    import gflanguages

    entries = gflanguages.LoadLanguages()
    offered = [
        entry
        for entry in entries.values()
        if entry.script != LATIN and (entry.exemplar_chars.base or _is_spoken(entry))
    ]
    in_use = set("".join(entry.exemplar_chars.base for entry in offered if _is_spoken(entry)))
    described = [_describe(entry, entries, in_use) for entry in offered]
    by_name = sorted(described, key=lambda found: found.name)
    return {found.code: found for found in by_name if found.alphabet}


def _is_spoken(entry: Any) -> bool:
    return bool(entry.region) and not entry.historical


def _describe(entry: Any, entries: Mapping[str, Any], in_use: set[str]) -> Language:
    import langcodes

    likely = langcodes.Language.get(entry.language, normalize=False).maximize()
    usual_script = likely.script == entry.script
    code = entry.language if usual_script else f"{entry.language}-{entry.script}"
    # The home country leads, ahead of those where the language is a minority's.
    countries = sorted(entry.region, key=lambda country: country != likely.territory)
    own = _own_alphabet(code, entry, entries)
    foreign = _auxiliary_letters(Orthography(code, own), entry, in_use)
    # Loans come with names from the script's largest language, and keep their place in its order.
    lender = _largest_alphabet(entry, entries) if foreign else ()
    loans = (*(letter for letter in lender if letter in foreign), *_LOANS.get(code, ""))
    alphabet = _merged(own, loans, lender)
    accented = (*_listed_letters(entry), "ς") if entry.script == "Grek" else ()
    return Language(
        code=code,
        name=entry.name,
        autonym=_AUTONYMS.get(code) or re.split(r"\s*[,(（]", entry.autonym)[0],
        script=entry.script,
        direction=direction(entry.script),
        alphabet=alphabet,
        countries=tuple(countries),
        speakers=entry.population,
        loans=loans,
        spare_letters=tuple(x for x in dict.fromkeys(accented + foreign) if x not in alphabet),
    )


def _auxiliary_letters(own: Orthography, entry: Any, in_use: set[str]) -> tuple[str, ...]:
    """Without the archaic ones, and those that are only another way to type a letter."""
    if entry.language in _WITHOUT_LOANS or entry.script in (*_SCRIPT_ALPHABETS, "Hans", "Hant"):
        return ()
    keys = {"", *map(own.key, own.alphabet)}
    return tuple(
        letter
        for letter in parse_alphabet(entry.exemplar_chars.auxiliary)
        if letter in in_use
        and in_script(letter, entry.script)
        and letter not in _NOT_IN_NAMES
        and own.key(letter) not in keys
        and own.key(letter) == letter
    )


def _merged(own: Sequence[str], loans: Sequence[str], order: Sequence[str]) -> tuple[str, ...]:
    letters = list(own)
    for loan in loans:
        later = order[order.index(loan) :] if loan in order else ()
        letters.insert(next((letters.index(x) for x in later if x in letters), len(letters)), loan)
    return tuple(letters)


def _own_alphabet(code: str, entry: Any, entries: Mapping[str, Any]) -> tuple[str, ...]:
    if entry.script in (HAN, "Hans"):
        return tuple(_HAN_FOR_NAMES)
    if entry.script == "Hant":
        return tuple(han_converter("s2t")(_HAN_FOR_NAMES))
    if entry.script in _SCRIPT_ALPHABETS:
        return tuple(_SCRIPT_ALPHABETS[entry.script])
    letters = _listed_letters(entry) or _borrowed_letters(entry, entries)
    plain = Orthography(code)
    return tuple(
        letter
        for letter in letters
        if in_script(letter, entry.script)
        and letter not in _NOT_IN_NAMES
        and plain.key(letter)  # not an optional mark
        and (entry.script != "Grek" or plain.key(letter) == letter)
    )


def _listed_letters(entry: Any) -> tuple[str, ...]:
    if not entry.exemplar_chars.base:
        return ()
    listed = parse_alphabet(f"{entry.exemplar_chars.base} {entry.exemplar_chars.marks}")
    corrections = _CORRECTIONS.get(entry.language, {})
    return parse_alphabet(" ".join(corrections.get(letter, letter) for letter in listed))


def _largest_alphabet(entry: Any, entries: Mapping[str, Any]) -> tuple[str, ...]:
    import langcodes

    largest = langcodes.Language.make(script=entry.script).maximize().language
    lender = entries.get(f"{largest}_{entry.script}")
    return _listed_letters(lender) if lender else ()


def _borrowed_letters(entry: Any, entries: Mapping[str, Any]) -> tuple[str, ...]:
    """The alphabet of the script's largest language, and what else a sample of this one holds."""
    borrowed = _largest_alphabet(entry, entries)
    if not borrowed:
        return ()
    sample = set(clean(entry.sample_text.specimen_16 + entry.sample_text.specimen_21).lower())
    for variants in KEYBOARD_VARIANTS:
        if not sample.isdisjoint(variants):
            borrowed = tuple(b for b in borrowed if b in sample or b not in variants)
    return tuple(dict.fromkeys([*borrowed, *sorted(sample)]))
