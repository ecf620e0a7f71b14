"""What one cell holds, and what one heading says."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache

import regex

from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import HAN, LATIN, in_script, main_script, parts_of, script_name

# The words of a heading, by what they say of the column. The first role that fits wins.
_HEADINGS = {
    "other": "id no year born birth date age gender sex city town village region district "
    "province country address phone email url note notes comment comments rank",
    "alias": "alias aliases aka alternate alternative variants",
    "english": "english en eng latin roman romaji pinyin romanisation romanization romanised "
    "romanized transliteration translit target",
    "native": "native original source foreign",
    "count": "count counts frequency freq occurrences",
    "state": "state status",
    "origin": "origin",
    "confidence": "confidence",
    "type": "type",
    "gold": "gold",
    "group": "group",
    "name": "name names surname word words token tokens spelling title titles mention mentions",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_FILLERS = "in of form script text entity pair label first middle last given family full"

_heading_word = regex.compile(r"\p{Lu}?\p{Ll}+|\p{Lu}+|[\p{L}\p{N}]+")
# A spreadsheet's errors, in any language, and what programs write for a missing value.
_no_value = regex.compile(r"#[\p{Lu}\d/¡¿_]+[!?]|#\p{Lu}/\p{Lu}|#NV|N/A|n/a|NULL|NaN|<NA>|\\N")
_native_letter = regex.compile(
    r"[\p{L}--[\p{Script=Latin}\p{Script=Common}\p{Script=Inherited}]]", regex.VERSION1
)
_latin_letter = regex.compile(r"\p{Script=Latin}")
_code = re.compile(r"\S*(\d|://|\w@\w)\S*")


class Kind(Enum):
    EMPTY = auto()
    CODE = auto()  # a number, a date, an id or a link
    LATIN = auto()
    NATIVE = auto()


WORDED = {Kind.LATIN, Kind.NATIVE}


def kind_of(cell: str) -> Kind:
    text = cell.strip()[:MAX_NAME_LENGTH]
    if has_no_value(text):
        return Kind.EMPTY
    if "://" not in text and _native_letter.search(text):
        return Kind.NATIVE
    if _latin_letter.search(text) and not _code.fullmatch(text):
        return Kind.LATIN
    return Kind.CODE if any(map(str.isalnum, text)) else Kind.EMPTY


def usual_kind(kinds: Iterable[Kind]) -> Kind:
    """That of most cells. Titles and headers are mostly English, so that loses a tie."""
    votes = Counter(kind for kind in kinds if kind is not Kind.EMPTY)
    return max(votes, key=lambda kind: (votes[kind], kind is not Kind.LATIN), default=Kind.EMPTY)


def has_no_value(cell: str) -> bool:
    """Such as #N/A and #VALUE!."""
    return _no_value.fullmatch(cell) is not None


def written_in(text: str, script: str) -> bool:
    """One native letter is enough, since names carry Latin ones: 마리아 (NASA), J·K·罗琳."""
    return in_script(text, LATIN) if script == LATIN else bool(_letter_of(script).search(text))


def native_script(texts: list[str]) -> str | None:
    """That of most letters which are not Latin."""
    return main_script(_native_letter.findall("".join(texts)))


def heading_role(cell: str) -> str | None:
    """The role that a heading such as "English name" names, or None for any other text."""
    words = {word.lower() for word in _heading_word.findall(cell[:MAX_NAME_LENGTH])}
    roles = {_ROLES.get(word) for word in words.difference(_FILLERS.split())}
    return None if None in roles else next((role for role in _HEADINGS if role in roles), None)


def require_script(texts: list[str], script: str, name: str) -> None:
    """Refuses a file in which hardly anything is in the project's script."""
    if 5 * sum(written_in(text, script) for text in texts) <= len(texts):
        raise wrong_script(texts, script, name)


def wrong_script(texts: list[str], script: str, name: str) -> InputError:
    words = [text for text in texts if not heading_role(text)]
    found = native_script(words) or main_script(words)
    if found is None or found == script:
        return InputError(f"{name} holds no words, only headings, numbers or punctuation.")
    return InputError(
        f"{name} is in the {script_name(found)} script, not {script_name(script)}. "
        "Check that it is the right file, in the right encoding."
    )


@cache
def _letter_of(script: str) -> regex.Pattern[str]:
    # Han is all that letters tell of a list that is mostly kanji or hanja.
    parts = (*parts_of("Jpan"), *parts_of("Kore")) if script == HAN else parts_of(script)
    try:
        scripts = "".join(rf"\p{{Script={part}}}" for part in parts)
        return regex.compile(rf"[\p{{L}}&&[{scripts}]]", regex.VERSION1)
    except regex.error:  # ISO 15924 also names scripts that Unicode has not encoded
        return regex.compile("(?!)")
