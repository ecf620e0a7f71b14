"""Which language a starter is for, and which names are written in its letters."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from bootstrapping.errors import InputError, PairsError
from bootstrapping.symbols.direction import Direction, scripts_of
from bootstrapping.text.folding import KEYBOARD_VARIANTS
from bootstrapping.text.languages import Language, language, languages
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.readings import is_traditional
from bootstrapping.text.scripts import (
    HAN,
    LATIN,
    WITH_HAN,
    direction,
    in_script,
    parts_of,
    script_name,
    script_of,
)

_HAN_SCRIPTS = (*WITH_HAN, "Hans", "Hant")
_LAST_LETTER = 0x1F000
_NAMES_TO_JUDGE, _NAMES_TO_SHOW_EVERY_LETTER, _MOST_ABSENT = 1000, 300, 8
# As an alphabet, this keeps the keyboards' forms of a letter apart. They tell languages apart.
_KEYBOARD_FORMS = tuple("".join(KEYBOARD_VARIANTS))


def language_named(tag: str) -> Language:
    """Of a BCP 47 tag, such as hy or zh-TW. For one that we do not list, its script's largest."""
    import langcodes

    if found := language(tag):
        return found
    if langcodes.tag_is_valid(tag):
        full = langcodes.Language.get(tag).maximize()
        if full.script and (found := nearest_language(str(full.language), full.script)):
            return found
    raise InputError(
        f"Onoma knows no language “{tag}” that is written outside the Latin script. "
        "Give its BCP 47 tag, such as hy for Armenian or sr-Cyrl for Serbian."
    )


@lru_cache(maxsize=256)
def nearest_language(tag: str, script: str, alphabet: tuple[str, ...] = ()) -> Language | None:
    """The language itself if we list it in that script, and otherwise one to stand in for it."""
    found = language(f"{tag.replace('_', '-').partition('-')[0]}-{script}")
    if found or script == LATIN:
        return found
    if found := _nearest(list(alphabet), script):
        return found
    letters = (each for each in map(chr, range(_LAST_LETTER)) if each.isalpha())
    own = tuple(each for each in letters if each == each.lower() and script_of(each) == script)
    name = script_name(script) if own else ""
    return (
        Language(f"und-{script}", name, "", script, direction(script), own, (), 0) if own else None
    )


def starting_language(tag: str, pairs: Sequence[tuple[str, str]]) -> str:
    """Its usual tag; none if the pairs are not with English, since starter pairs are."""
    found = language_named(tag)
    if pairs and scripts_of(pairs)[1] != LATIN:
        return ""
    if pairs and not any(in_script(native, found.script) for native, _ in pairs):
        raise PairsError(
            f"The pairs are not in {script_name(found.script)} letters, as “{tag}” is. "
            "A tag can name another script, as pa-Arab does."
        )
    return found.code


def likely_language(pairs: Sequence[tuple[str, str]], orthography: Orthography | None) -> str:
    """Its tag; none unless the pairs are of a language that we know, and English."""
    if not pairs or scripts_of(pairs)[1] != LATIN:
        return ""
    if orthography and (found := language(orthography.language)):
        return found.code
    sample = sorted(pairs)[:: len(pairs) // _NAMES_TO_JUDGE + 1]
    forward = Direction.of(sample, orthography, False, ())
    if forward.pronunciation.dialect == "cantonese":
        return ""
    found = _nearest([name for name, _ in sample], forward.script)
    return found.code if found else ""


def _nearest(names: list[str], script: str) -> Language | None:
    """The language whose alphabet is nearest to the names' letters."""
    if script == HAN:
        return language("zh-Hant" if is_traditional(names) else "zh")
    key = Orthography(alphabet=_KEYBOARD_FORMS).key
    uses = Counter(filter(script_of, chain.from_iterable(map(set, map(key, names)))))
    # The more names there are, the more it says that none of them has a letter.
    absence = min(len(names) / _NAMES_TO_SHOW_EVERY_LETTER, 1)

    def fit(each: Language) -> float:
        own = set(filter(script_of, key(" ".join(each.alphabet))))
        strange = sum(min(count, 3) for letter, count in uses.items() if letter not in own)
        absent = min(len(own - uses.keys() - set(each.loans)), _MOST_ABSENT)
        return math.log10(each.speakers + 1) - strange - absence * absent

    return max((each for each in languages() if each.script == script), key=fit, default=None)


def can_write(language: Language) -> Callable[[str], bool]:
    """Whether a name keeps to the language's letters: Persian has پ and گ, and Arabic has not."""
    scripts = {None, *parts_of(language.script)}
    if language.script in _HAN_SCRIPTS or language.script == "Ethi":
        scripts -= {HAN} if language.script == "Kore" else set()
        return lambda name: scripts.issuperset(map(script_of, name))
    key = Orthography(language.code, _KEYBOARD_FORMS).key
    letters = set(key(" ".join(language.alphabet)))
    return lambda name: all(letter in letters or not script_of(letter) for letter in key(name))
