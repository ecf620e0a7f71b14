"""What becomes of a name's spaces and punctuation where no pair has shown anything else."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from bootstrapping.text.parts import INSIDE
from bootstrapping.text.scripts import HAN, LATIN, WITH_HAN, is_unspaced

BETWEEN_NAMES = {HAN: "·", "Jpan": "・"}

_IN_ENGLISH = str.maketrans(
    dict.fromkeys("·・･‧•፡", " ")
    | dict.fromkeys("＝゠־‐‑", "-")
    | dict.fromkeys("、，", ", ")
    | dict.fromkeys("「」『』《》", '"')
    | dict.fromkeys("（〈【", " (")
    | dict.fromkeys("）〉】", ") ")
)
_space_inside_brackets = re.compile(r"(?<=\() | (?=[),])")
_FIRST_OF_OTHER_SCRIPTS, _GENERAL_PUNCTUATION = 0x370, range(0x2000, 0x2070)


@lru_cache(1 << 12)
def usual_separator(separator: str, source: str, target: str, *, between_words: bool) -> str:
    """Between two parts of a name. `source` and `target` are scripts."""
    if separator == INSIDE:
        return " "
    if target == LATIN:
        # English sets a number or an acronym apart, where a script without spaces does not.
        is_run_together = not between_words and (is_unspaced(source) or source in WITH_HAN)
        return _in_english(separator) or " " * is_run_together
    if between_words and not separator.strip():
        return BETWEEN_NAMES.get(target, separator)
    return separator


def usual_edge(separator: str, target: str) -> str:
    """Before a name's first part, or after its last."""
    return _in_english(separator).strip() if target == LATIN else separator


def _in_english(separator: str) -> str:
    text = "".join(map(_sign_in_english, separator.translate(_IN_ENGLISH)))
    return _space_inside_brackets.sub("", re.sub(" +", " ", text))


def _sign_in_english(sign: str) -> str:
    code = ord(sign)
    is_foreign = code >= _FIRST_OF_OTHER_SCRIPTS and code not in _GENERAL_PUNCTUATION
    if is_foreign and unicodedata.category(sign)[0] == "P":
        return anyascii(sign) or sign
    return (
        unicodedata.normalize("NFKC", sign) if unicodedata.east_asian_width(sign) == "F" else sign
    )
