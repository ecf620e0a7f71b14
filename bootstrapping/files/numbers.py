"""Counts and confidences, as the spreadsheets of different countries write them."""

import math
import re
import unicodedata

_MAX_DIGITS = 40
_LARGEST = 1e18  # a count must fit a database's integer

_grouped = re.compile(r"[1-9]\d{0,2}([,.'’ ])\d{3}(?:\1\d{3})*(?:[.,]0{1,2})?")


def parse_number(text: str, *, grouped: bool = True) -> float | None:
    """None unless the text is a number from zero up. With `grouped`, 1,234 and 1.234 are 1234."""
    if len(text) > _MAX_DIGITS:
        return None
    text = unicodedata.normalize("NFKC", text)
    if grouped and (found := _grouped.fullmatch(text)):
        text = re.sub(r"[.,]0{1,2}$", "", text).replace(found[1], "")
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        return None
    if not (math.isfinite(number) and 0 <= number < _LARGEST):
        return None
    return number / 100 if text.endswith("%") else number
