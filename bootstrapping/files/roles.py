"""The one place that guesses what a table's columns are for. In doubt, it asks.

Cells count for more than headings: a spelling is what sounds like the name beside it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, pairwise, product, zip_longest
from statistics import fmean
from typing import TypeVar

from bootstrapping.errors import InputError
from bootstrapping.files.cells import WORDED, Kind, written_in, wrong_script
from bootstrapping.files.choices import UnclearError
from bootstrapping.files.columns import Column, listed
from bootstrapping.files.contents import DETAILS, TRUSTED_STATES, UNTRUSTED_STATES, Contents
from bootstrapping.files.numbers import parse_number
from bootstrapping.text.japanese import read_word
from bootstrapping.text.likeness import likeness, romanised
from bootstrapping.text.scripts import HAN, LATIN, in_script, is_unspaced, script_name
from bootstrapping.text.words import tokens

T = TypeVar("T")
Roles = dict[str, list[int]]

# Of likeness. Names have 0.35 or more with their spellings, and about 0 with any other column.
_ALIKE, _BY_CHANCE = 0.18, 0.4
_COMPARED_ROWS, _COMPARED_PAIRS = 60, 400
# Above these averages for a cell, a column is prose and not names.
_WORDS_IN_A_NAME, _LETTERS_IN_AN_UNSPACED_NAME, _CHARACTERS_IN_A_HAN_NAME = 4, 25, 12


def guess(columns: list[Column], contents: Contents, roles: Roles, place: str) -> dict[int, int]:
    """Adds to the chosen roles as it goes, so that a question leaves those that were clear.

    Gives, for each column of names, that of the spellings which people have begun.
    """
    if not any(column.filled for column in columns):
        if contents.holds_pairs:
            raise InputError(f"{place}: no pairs found, only a title or header.")
        raise wrong_script([], LATIN, place)
    given = {role: [columns[index] for index in some] for role, some in roles.items()}

    def add(**found: list[Column]) -> None:
        for role, some in found.items():
            roles.setdefault(role, [column.index for column in some])

    def unread() -> list[Column]:
        taken = {*chain(*roles.values())}
        return [column for column in columns if column.index not in taken]

    if contents.holds_pairs:
        native, english = _pair([c for c in unread() if c.filled], given, contents, place)
        add(native=[native], english=[english])
        add(**_details(unread(), max(native.index, english.index), given, place))
        return {}
    names = given.get("name") or _names(unread(), contents, place)
    add(name=names)
    if "count" in contents.roles:
        add(count=_count([column for column in unread() if column.filled], names))
    if "spelling" not in contents.roles:
        return {}
    begun = _begun(columns, names, given.get("spelling"), contents, place)
    add(spelling=[columns[index] for index in begun.values()])
    return begun


def is_running_text(rows: Sequence[Sequence[str]], script: str) -> bool:
    """Whether there are words of the script, but no column of them is short enough for names."""
    is_table = 5 * sum(len(cells) > 1 for cells in rows) >= 4 * len(rows)
    columns = zip_longest(*rows, fillvalue="") if is_table else [list(map(" ".join, rows))]
    own = ([text[:2000] for text in cells if written_in(text[:2000], script)] for cells in columns)
    full = [texts for texts in own if 3 * len(texts) > len(rows) * is_table]
    return bool(full) and all(_is_prose(texts, script) for texts in full)


def _is_prose(texts: list[str], script: str) -> bool:
    words = [word for text in texts for word in tokens(text) if written_in(word, script)]
    if not is_unspaced(script):
        return len(words) > _WORDS_IN_A_NAME * len(texts)
    most = _CHARACTERS_IN_A_HAN_NAME if in_script("中", script) else _LETTERS_IN_AN_UNSPACED_NAME
    return sum(map(len, words)) > most * len(texts) or 2 * "".join(texts).count("。") > len(texts)


def _names(columns: list[Column], contents: Contents, place: str) -> list[Column]:
    script, free = contents.script, [column for column in columns if column.filled]
    found = _written_in(script, free) or (_written_in(LATIN, free) if not script else [])
    if not found:
        # A list that is answered as it arrives may well come to its names later.
        if len(free) == 1 and contents.is_streamed:
            return free
        raise wrong_script([text for c in free for text in c.filled], script or LATIN, place)
    found = _preferring(found, lambda c: not _is_label(c))
    found = _preferring(
        found, lambda c: c.role == "name" or not _is_prose(c.filled, c.script or LATIN)
    )
    if contents.may_be_text:  # any word may be mined
        return found
    if script == LATIN:
        found = _preferring(found, lambda c: c.role == "english")
    found = _preferring(found, lambda c: c.role in ("name", "native"))
    if found[0].role == "other":  # such as a city, beside names that are blank or in English
        found += [column for column in columns if column.role == "name"]
    if len(found) > 1:
        raise UnclearError(
            f"{place}: more than one column may hold the names: {listed(found)}. Say which.",
            "column",
            found[0].heading or found[0].letter,
        )
    return found


def _pair(
    free: list[Column], given: Mapping[str, list[Column]], contents: Contents, place: str
) -> tuple[Column, Column]:
    script, target = contents.script, contents.target
    natives = given.get("native") or _written_in(script, free)
    seconds = given.get("english") or _written_in(target or LATIN, free)
    if not script:
        natives = natives or _written_in(LATIN, free)
    if not target and "english" not in given:
        seconds = [c for c in seconds if not _is_label(c)] or _written_in(None, free) or seconds
    # Of two columns that could be either, the first is native unless the headings say otherwise.
    ways = sorted(product(natives, seconds), key=lambda pair: -_headed(pair))
    pairs = list({frozenset(way): way for way in reversed(ways) if way[0] is not way[1]}.values())
    if not pairs:
        raise _no_pair([*free, *chain(*given.values())], natives, contents, place)
    if {"native", "english"} <= given.keys():
        return pairs[0]
    pairs = _preferring(pairs[::-1], lambda pair: _headed(pair) == 2)
    pairs = _preferring(pairs, lambda pair: not _is_label_of(*pair))
    if 1 < len(pairs) <= _COMPARED_PAIRS:
        scores = {pair: _likeness(*pair) for pair in pairs}
        if (best := max(scores.values())) >= _ALIKE:
            pairs = [pair for pair in pairs if _rivals(scores[pair], best)]
        pairs = _preferring(pairs, lambda pair: _headed(pair) > 0)
        pairs = _preferring(
            pairs, lambda pair: (pair[0].script, pair[1].script) == (script, target)
        )
    native, second = pairs[0]
    is_suspect = second.role in ("other", *DETAILS) or _is_label_of(native, second)
    if len(pairs) > 1 or (is_suspect and _likeness(native, second) < _ALIKE):
        involved = sorted({*chain(*pairs)}, key=lambda column: column.index)
        raise UnclearError(
            f"{place}: it is not clear which columns hold a name and its spelling. "
            f"They may be among {listed(involved)}. Say which.",
            "column",
            f"native={native.letter}",
            f"english={second.letter}",
        )
    return native, second


def _no_pair(
    columns: list[Column], natives: list[Column], contents: Contents, place: str
) -> InputError:
    worded = [column for column in columns if column.script]
    row = f"{place}, row {columns[0].first_row}"
    if not natives and any(c.role == "english" for c in worded) and not _written_in(None, worded):
        return InputError(f"{row}: the column of native names is empty or missing.")
    if len(worded) < 2:
        return InputError(
            f"{row}: only one column of names. A pair file needs the native name and "
            "its spelling, parted by a tab, a comma or a semicolon."
        )
    if not natives:
        return wrong_script([t for c in worded for t in c.filled], contents.script or LATIN, place)
    if contents.target in (LATIN, None):
        return InputError(f"{place}: no column holds English names in Latin letters.")
    wanted = script_name(contents.target or LATIN)
    return InputError(f"{place}: no column holds names in the {wanted} script.")


def _details(
    others: list[Column], last_name: int, given: Mapping[str, list[Column]], place: str
) -> dict[str, list[Column]]:
    """A heading is not enough: most columns called State or Origin are not ours."""
    headed: dict[str | None, Column] = {c.role: c for c in reversed(others) if c.role in DETAILS}
    if given.get("state") or ("state" not in given and _has_states(others, headed, place)):
        return {role: [column] for role, column in headed.items() if role}
    fits: dict[str | None, Callable[[str], bool]] = {
        "confidence": lambda text: 0 <= _number(text, grouped=False) <= 1,
        "gold": lambda text: text.lower() in ("yes", "no"),
        "type": bool,
        "group": bool,
    }
    found = {r: [c] for r, c in headed.items() if r and r in fits and all(map(fits[r], c.filled))}
    filled = [column for column in others if column.filled]
    if len(filled) == 1 and not filled[0].heading and filled[0].index > last_name:
        found["group"] = filled
    return found


def _has_states(others: list[Column], headed: Mapping[str | None, Column], place: str) -> bool:
    """Unchecked pairs must not pass for checked, nor the other way round."""
    states = (*TRUSTED_STATES, *UNTRUSTED_STATES)
    ours = {column: sum(text.lower() in states for text in column.filled) for column in others}
    if state := headed.get("state"):
        is_full_export = state.heading == "state" and "confidence" in headed
        if is_full_export or ours[state] == len(state.filled) > 0:
            return True
    for column in others:
        distrusts = any(text.lower() in UNTRUSTED_STATES for text in column.filled)
        if ours[column] if column is state else distrusts and 2 * ours[column] > len(column.filled):
            lacks = "" if column.heading else ", which has no header,"
            raise UnclearError(
                f"{place}: column {column}{lacks} may say which pairs are checked. "
                "Say whether it is their state.",
                "column",
                f"state={column.letter}",
                "state=none",
            )
    return False


def _count(others: list[Column], names: list[Column]) -> list[Column]:
    """Numbers are counts if their heading says so, or if they look like no other numbers."""
    if headed := [column for column in others if column.role == "count"]:
        return headed[:1]
    if names[1:] or any(column.kind is not Kind.CODE and column.heading for column in others):
        return []
    counts = [column for column in others if not column.role and _may_be_counts(column)]
    return sorted(counts, key=lambda column: column.index < names[0].index)[:1]


def _may_be_counts(column: Column) -> bool:
    numbers = [number for number in map(_number, column.filled) if number >= 0]
    steps = [second - first for first, second in pairwise(numbers)]
    if 2 * len(numbers) <= len(column.filled) or all(1800 < n < 2100 for n in numbers):
        return False
    is_numbering = bool(steps) and (set(steps) == {1} or (len(steps) > 3 and min(steps) > 0))
    is_padded = any(text[0] == "0" and text[1:].isdecimal() for text in column.filled)
    is_code = len(set(numbers)) == len(numbers) > 4 and len({*map(len, column.filled)}) == 1
    is_falling = max(steps, default=0) <= 0
    # Under a heading that we do not know, only the order of a frequency list tells.
    return not (is_numbering or is_padded) and (is_falling or not (is_code or column.heading))


def _begun(
    columns: list[Column],
    names: list[Column],
    chosen: list[Column] | None,
    contents: Contents,
    place: str,
) -> dict[int, int]:
    """By the index of a column of names, that of the spellings which people have filled in."""
    if chosen and len(chosen) == len(names) == 1:
        return {names[0].index: chosen[0].index}
    rivals = list(dict.fromkeys([*names, *_written_in(contents.script, columns)]))
    others = [c for c in columns if c not in names and not _is_our_guess(c, columns)]
    spellings = _written_in(contents.target, others) if chosen is None else chosen
    found: dict[int, int] = {}
    for column in spellings[: _COMPARED_PAIRS // len(rivals)]:
        scores = {rival: _likeness(rival, column) for rival in rivals}
        name, *rest = sorted(scores, key=lambda rival: -scores[rival])
        is_named = bool(chosen) or (column.role == "english" and not _is_label_of(name, column))
        if name not in names or not (scores[name] >= _ALIKE or is_named):
            continue
        # A whole name in English sounds a little like the first name and like the last.
        is_shared = any(_rivals(scores[rival], scores[name]) for rival in rest)
        if name.index in found or (is_shared and not chosen):
            raise UnclearError(
                f"{place}: column {column} may hold the spellings of {name}. Say whether it does.",
                "column",
                f"spelling={column.letter}",
                "spelling=none",
            )
        found[name.index] = column.index
    return found


def _is_our_guess(column: Column, columns: list[Column]) -> bool:
    """What an earlier filling wrote, before its confidence and source, is not to be learnt."""
    return any(
        "guessed" in c.cells or "partly checked" in c.cells for c in columns[column.index :][2:3]
    )


def _written_in(script: str | None, columns: Iterable[Column]) -> list[Column]:
    """Those mostly in the script, or else partly. None stands for any script but Latin."""

    def share(column: Column) -> float:
        wanted = Kind.LATIN if script == LATIN else Kind.NATIVE
        own = (text for text, k in zip(column.cells, column.kinds, strict=True) if k is wanted)
        return sum(not script or written_in(text, script) for text in own) / len(column.filled)

    shares = {column: share(column) for column in columns if column.filled}
    return [c for c in shares if shares[c] >= 0.5] or [c for c in shares if shares[c] > 0.2]


def _likeness(names: Column, spellings: Column) -> float:
    """How much more a name sounds like the cell beside it than like that of another row."""
    rows = zip(names.cells, names.kinds, spellings.cells, spellings.kinds, strict=True)
    # Each spelling once, or a note such as "to do" would outvote the real ones.
    named = {b: a for a, kind, b, other in rows if kind in WORDED and other in WORDED}
    both = [(name, spelling) for spelling, name in named.items()]
    both = both[:: len(both) // _COMPARED_ROWS + 1]
    if not both:
        return 0.0
    readings = [[name for name, _ in both]]
    if names.script in (HAN, "Jpan"):
        readings.append(["".join(kana for _, kana in read_word(name)) for name, _ in both])
    own = [romanised(text) for _, text in both]
    others = own[len(own) // 2 :] + own[: len(own) // 2]
    return max(
        fmean(map(likeness, read, own)) - min(fmean(map(likeness, read, others)), _BY_CHANCE)
        for read in readings
    )


def _rivals(score: float, best: float) -> bool:
    return score >= max(_ALIKE, 0.55 * best)


def _headed(pair: tuple[Column, Column]) -> int:
    return (pair[0].role == "native") + (pair[1].role == "english")


def _is_label(column: Column) -> bool:
    """Such as a gender: a few values, over and over."""
    distinct = len(set(column.filled))
    return distinct <= 5 and 3 * distinct <= len(column.filled)


def _is_label_of(names: Column, other: Column) -> bool:
    """Spellings are about as various as their names."""
    both = [(name, text) for name, text in zip(names.cells, other.cells, strict=True) if text]
    return 2 * len({text for _, text in both}) < len({name for name, _ in both})


def _number(text: str, *, grouped: bool = True) -> float:
    """Below zero if it is none."""
    number = parse_number(text, grouped=grouped)
    return -1.0 if number is None else number


def _preferring(items: list[T], is_good: Callable[[T], bool]) -> list[T]:
    return list(filter(is_good, items)) or items
