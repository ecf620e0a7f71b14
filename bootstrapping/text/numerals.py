"""Numbers inside names, in any script's signs."""

import re
import unicodedata

_ETHIOPIC = re.compile("[\u1369-\u137c]+")
_HUNDRED, _MYRIAD = "፻", "፼"
_roman = re.compile("X{0,3}(?:IX|IV|V?I{0,3})")
_ALSO_NAMES = ("VI", "XI")


def in_digits(number: str) -> str:
    """As English writes it: ២៥ is 25, ፲፪ is 12 and Ⅷ is VIII."""
    number = _ETHIOPIC.sub(lambda found: str(_ethiopic_value(found[0])), number)
    number = unicodedata.normalize("NFKC", number)
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in number)


def zero_of(number: str) -> str:
    """The zero of the digits that the number is written in."""
    return chr(ord(number[0]) - int(number[0])) if number[0].isdecimal() else "0"


def with_zero(number: str, zero: str) -> str:
    """The number in the digits that have this zero."""
    return "".join(chr(ord(zero) + int(sign)) if sign.isdecimal() else sign for sign in number)


def is_roman(word: str, *, among_capitals: bool) -> bool:
    """Up to XXXIX: higher ones, such as LI and DI, are more often names."""
    return bool(_roman.fullmatch(word)) and not (among_capitals and word in _ALSO_NAMES)


def _ethiopic_value(number: str) -> int:
    for sign in (_MYRIAD, _HUNDRED):
        times, found, rest = number.rpartition(sign)
        if found:
            factor = int(unicodedata.numeric(sign))
            return (_ethiopic_value(times) or 1) * factor + _ethiopic_value(rest)
    return sum(int(unicodedata.numeric(sign)) for sign in number)
