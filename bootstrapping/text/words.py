"""Where words begin and end, in names and in running text."""

from collections.abc import Iterator

import regex

from bootstrapping.text.cleaning import APOSTROPHES, GERESH, GERSHAYIM, JOINERS, clean

TSHEG = "\u0f0b"  # parts Tibetan syllables, not words

_INSIDE_WORDS = f"{APOSTROPHES}{JOINERS}{GERSHAYIM}{TSHEG}\u180e"
# Not \w or isalpha, which stop at the vowel signs of Indic scripts and Thai.
_LETTER_OR_DIGIT = r"\p{L}\p{M}\p{Nd}"

_name_word = regex.compile(f"[{_LETTER_OR_DIGIT}{_INSIDE_WORDS}]+")
# A final apostrophe in running text closes a quotation, except on the letters that take a geresh.
_token = regex.compile(
    f"[{_LETTER_OR_DIGIT}]++(?:[{_INSIDE_WORDS}]{{1,2}}[{_LETTER_OR_DIGIT}]++)*+"
    f"(?:(?<=[גזצץ]\\p{{M}}*){GERESH})?"
)
_token_or_mark = regex.compile(_token.pattern + r"|\S")
_plain_word = regex.compile(r"\p{L}\P{Nd}*")
_letter = regex.compile(r"[\p{L}--\p{Lm}]", regex.VERSION1)


def has_letter(text: str) -> bool:
    return _letter.search(text) is not None


def is_word_character(character: str) -> bool:
    return _name_word.match(character) is not None


def split_words(name: str) -> list[str]:
    """The clean words of a name. Spaces, hyphens and any script's punctuation part them."""
    return _name_word.findall(clean(name))


def word_pairs(native_key: str, english_folded: str) -> list[tuple[str, str]]:
    """Word by word where the counts agree; otherwise the whole name as one pair."""
    native_words, english_words = native_key.split(), english_folded.split()
    if not native_words or not english_words:
        return []
    if len(native_words) == len(english_words):
        return list(zip(native_words, english_words, strict=True))
    return [("".join(native_words), "".join(english_words))]


def tokens(running_text: str) -> Iterator[str]:
    """The clean words of running text, without numbers and the endings attached to them."""
    return filter(_plain_word.fullmatch, _token.findall(clean(running_text)))


def token_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word, number and punctuation mark of a text begins and ends."""
    return (match.span() for match in _token_or_mark.finditer(text))
