"""The one place that guesses what a table's columns are for. In doubt, it asks.

Cells count for more than headings: a spelling is what sounds like the name beside it.
"""

from collections.abc import Callable, Iterable, Sequence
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
Roles = dict[str, list[Column]]

# Of likeness. Names have 0.35 or more with their spellings, and about 0 with any other column.
_ALIKE, _BY_CHANCE = 0.18, 0.4
_COMPARED_ROWS, _COMPARED_PAIRS = 60, 400
# Above these averages for a cell, a column is prose and not names.
_WORDS_IN_A_NAME, _LETTERS_IN_AN_UNSPACED_NAME, _CHARACTERS_IN_A_HAN_NAME = 4, 25, 12


def guess(columns: list[Column], contents: Contents, roles: Roles, place: str) -> dict[int, int]:
    """Adds to the chosen roles as it goes, so that a question leaves those that were clear.

    Gives, for each column of names, that of the spellings which people have begun.
    """

    def unread() -> list[Column]:
        return [column for column in columns if column not in chain(*roles.values())]

    if contents.holds_pairs:
        native, english = _pair([c for c in unread() if c.filled], roles, contents, place)
        roles.update(native=[native], english=[english])
        roles.update(_details(unread(), roles, place) | roles)
        return {}
    roles["name"] = names = roles.get("name") or _names(unread(), contents, place)
    if "count" in contents.roles:
        roles.setdefault("count", _count([c for c in unread() if c.filled], names))
    if "alias" in contents.roles:
        roles.setdefault("alias", [column for column in unread() if column.role == "alias"])
    if "spelling" not in contents.roles:
        return {}
    begun = _begun(columns, names, roles.get("spelling"), contents, place)
    roles["spelling"] = [columns[index] for index in begun.values()]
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
    script, filled = contents.script, [column for column in columns if column.filled]
    found = _written_in(script, filled) or _written_in(script or LATIN, filled)
    # A list that is answered as it arrives may well come to its names later.
    if not found and not (len(filled) == 1 and contents.is_streamed):
        raise wrong_script([text for c in filled for text in c.filled], script or LATIN, place)
    found = _preferring(found or filled, lambda c: not _is_label(c))
    found = _preferring(found, lambda c: bool(c.role) or not _is_prose(c.filled, c.script or LATIN))
    if contents.may_be_text:  # any word may be mined
        return found
    found = _preferring(found, lambda c: c.role in ("name", "native", "english"))
    if found[0].role == "other":  # such as a city, beside names that are blank or in English
        found += [column for column in columns if column.role == "name"]
    if found[1:]:
        message = f"{place}: more than one column may hold the names: {listed(found)}. Say which."
        raise UnclearError(message, "column", found[0].heading or found[0].letter)
    return found


def _pair(free: list[Column], roles: Roles, contents: Contents, place: str) -> Sequence[Column]:
    script, target = contents.script, contents.target
    natives = roles.get("native") or _written_in(script, free) or _written_in(script or LATIN, free)
    seconds = roles.get("english") or _written_in(target or LATIN, free)
    if not target and "english" not in roles and all(map(_is_label, seconds)):
        seconds = _preferring(_written_in(None, free) + seconds, lambda c: not _is_label(c))
    # Of two columns that could be either, the first is native unless the headings say otherwise.
    ways = _preferring([(a, b) for a, b in product(natives, seconds) if a is not b], _is_headed)
    pairs = [(a, b) for a, b in ways if a.index < b.index or a not in seconds or (b, a) not in ways]
    if not pairs:
        raise _no_pair([*free, *chain(*roles.values())], natives, contents, place)
    scores = {pair: _likeness(*pair) for pair in pairs[:_COMPARED_PAIRS]}
    best = max(scores.values())
    (native, second), *rest = _preferring(pairs, lambda pair: _rivals(scores.get(pair, 1), best))
    # Translations need not sound alike, but they are as various as their names.
    is_monotonous = 2 * len(set(second.filled)) < len(set(native.filled))
    is_suspect = best < _ALIKE and (is_monotonous or second.role in ("other", *DETAILS))
    if rest or (is_suspect and "english" not in roles and second.role != "english"):
        among = listed(sorted({native, second, *chain(*rest)}, key=lambda column: column.index))
        message = f"{place}: it is not clear which columns hold a name and its spelling: {among}."
        examples = f"native={native.letter}", f"english={second.letter}"
        raise UnclearError(f"{message} Say which.", "column", *examples)
    return native, second


def _no_pair(columns: list[Column], natives: list[Column], of: Contents, place: str) -> InputError:
    worded = [column for column in columns if column.script]
    if not columns:
        return InputError(f"{place}: no pairs found, only a title or header.")
    if not _written_in(None, worded) and any(column.role == "english" for column in worded):
        cause = "the column of native names is empty or missing"
    elif len(worded) < 2:
        cause = "only one column of names. Pairs need two, parted by a tab, a comma or a semicolon"
    elif not natives:
        return wrong_script([t for c in worded for t in c.filled], of.script or LATIN, place)
    elif of.target and of.target != LATIN:
        cause = f"no column holds names in the {script_name(of.target)} script"
    else:
        cause = "no column holds English names in Latin letters"
    return InputError(f"{place}, row {columns[0].first_row}: {cause}.")


def _details(others: list[Column], roles: Roles, place: str) -> Roles:
    """A heading is not enough: most columns called State or Origin are not ours."""
    headed = {column.role or "": [column] for column in reversed(others) if column.role in DETAILS}
    filled = [column for column in others if column.filled]
    for column in others if "state" not in roles else ():
        values = {text.lower() for text in column.filled}
        ours, is_state = values & {*TRUSTED_STATES, *UNTRUSTED_STATES}, column.role == "state"
        is_export = column.heading == "state" and "confidence" in headed
        if is_export or (is_state and ours and ours == values):
            return headed | {"state": [column]}
        # Unchecked pairs must not pass for checked, nor the other way round.
        if ours and (is_state or (ours == values and ours & {*UNTRUSTED_STATES})):
            lacks = "" if column.heading else ", which has no header,"
            message = f"{place}: column {column}{lacks} may say which pairs are checked."
            examples = f"state={column.letter}", "state=none"
            raise UnclearError(f"{message} Say whether it is their state.", "column", *examples)
    if len(filled) == 1 and not filled[0].heading and filled[0].index > 1:
        return {"group": filled}
    kept = DETAILS if roles.get("state") else ("type", "gold", "group")
    return {role: some for role, some in headed.items() if role in kept}


def _count(others: list[Column], names: list[Column]) -> list[Column]:
    """Numbers are counts if their heading says so, or if they look like no other numbers."""
    headed = [column for column in others if column.role == "count"]
    counts = [c for c in others if not c.role and not names[1:] and _may_be_counts(c)]
    return (headed or sorted(counts, key=lambda column: column.index < names[0].index))[:1]


def _may_be_counts(column: Column) -> bool:
    numbers = [number for number in map(parse_number, column.filled) if number is not None]
    steps = {second - first for first, second in pairwise(numbers)}
    is_padded = any(text[0] == "0" and text[1:].isdecimal() for text in column.filled)
    if 2 * len(numbers) <= len(column.filled) or is_padded or all(1800 < n < 2100 for n in numbers):
        return False
    is_id = len(set(numbers)) == len(numbers) > 4 and (
        min(steps) > 0 or len({*map(len, column.filled)}) == 1
    )
    # Under a heading that we do not know, only the order of a frequency list tells.
    return max(steps, default=0) <= 0 or not (is_id or steps == {1} or column.heading)


def _begun(
    columns: list[Column],
    names: list[Column],
    chosen: list[Column] | None,
    of: Contents,
    place: str,
) -> dict[int, int]:
    if chosen and len(chosen) == len(names) == 1:
        return {names[0].index: chosen[0].index}
    rivals = list(dict.fromkeys([*names, *_written_in(of.script, columns)]))
    # What an earlier filling guessed stands two columns before its source, and is not learnt.
    ours = {c.index - 2 for c in columns if {"guessed", "partly checked"} & {*c.cells}}
    others = [c for c in columns if c not in names and c.index not in ours]
    spellings = _written_in(of.target, others) if chosen is None else chosen
    found: dict[int, int] = {}
    for column in spellings[: _COMPARED_PAIRS // len(rivals)]:
        scores = {rival: _likeness(rival, column) for rival in rivals}
        name, *rest = sorted(scores, key=lambda rival: -scores[rival])
        if name in names and (chosen or scores[name] >= _ALIKE or column.role == "english"):
            # A whole name in English sounds a little like the first name and like the last.
            is_shared = any(_rivals(scores[rival], scores[name]) for rival in rest)
            if name.index in found or (not chosen and (is_shared or scores[name] < _ALIKE)):
                message = f"{place}: column {column} may hold the spellings of {name}."
                examples = f"spelling={column.letter}", "spelling=none"
                raise UnclearError(f"{message} Say whether it does.", "column", *examples)
            found[name.index] = column.index
    return found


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


def _is_headed(pair: tuple[Column, Column]) -> bool:
    return (pair[0].role, pair[1].role) == ("native", "english")


def _is_label(column: Column) -> bool:
    """Such as a gender: a few values, over and over."""
    distinct = len(set(column.filled))
    return distinct <= 5 and 3 * distinct <= len(column.filled)


def _preferring(items: list[T], is_good: Callable[[T], bool]) -> list[T]:
    return list(filter(is_good, items)) or items
