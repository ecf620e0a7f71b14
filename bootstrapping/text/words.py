"""Where words begin and end, in names and in running text."""

from collections.abc import Callable, Iterator

import regex

from bootstrapping.text.cleaning import APOSTROPHES, GERESH, GERSHAYIM, JOINERS, clean

TSHEG = "\u0f0b"  # parts Tibetan syllables, not words

INSIDE_WORDS = f"{APOSTROPHES}{JOINERS}{GERSHAYIM}{TSHEG}\u180e"
# Not \w or isalpha, which stop at the vowel signs of Indic scripts and Thai.
_LETTER_OR_DIGIT = r"\p{L}\p{M}\p{Nd}"

_name_word = regex.compile(f"[{_LETTER_OR_DIGIT}{INSIDE_WORDS}]+")
# A final apostrophe in running text closes a quotation, except on the letters that take a geresh.
_token = regex.compile(
    f"[{_LETTER_OR_DIGIT}]++(?:[{INSIDE_WORDS}]{{1,2}}[{_LETTER_OR_DIGIT}]++)*+"
    f"(?:(?<=[גזצץ]\\p{{M}}*){GERESH})?"
)
_token_or_mark = regex.compile(_token.pattern + r"|\S")
_letters = regex.compile(rf"[\p{{L}}\p{{M}}{INSIDE_WORDS}]+")
_PLAIN_SIGNS = str.maketrans("‐‑–・‧•", "---···", APOSTROPHES)
_plain_word = regex.compile(r"\p{L}\P{Nd}*")
_letter = regex.compile(r"[\p{L}--\p{Lm}]", regex.VERSION1)


def has_letter(text: str) -> bool:
    return _letter.search(text) is not None


def is_word_character(character: str) -> bool:
    return _name_word.match(character) is not None


def split_words(name: str) -> list[str]:
    """The clean words of a name. Spaces, hyphens and any script's punctuation part them."""
    return _name_word.findall(clean(name))


def as_written(name: str, word_key: Callable[[str], str]) -> str:
    """Each word as its key, with the numbers, spaces and punctuation between them."""
    if name.isalpha():
        return word_key(name) or name.casefold()
    text = _letters.sub(lambda word: word_key(word[0]) or word[0].casefold(), clean(name))
    return text.translate(_PLAIN_SIGNS)


def tokens(running_text: str) -> Iterator[str]:
    """The clean words of running text, without numbers and the endings attached to them."""
    return filter(_plain_word.fullmatch, _token.findall(clean(running_text)))


def token_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word, number and punctuation mark of a text begins and ends."""
    return (match.span() for match in _token_or_mark.finditer(text))
