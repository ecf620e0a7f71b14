"""What the pairs show about whole names: spaces and hyphens, capitals, order, dropped words.

Each is a table of counts. An estimate starts from the usual choice, and is moved by the counts in
ever narrower contexts: all names, names of this shape, names with this word.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from bootstrapping.alignment.words import WordAlignment
from bootstrapping.runtime.validation import require
from bootstrapping.symbols.direction import Direction
from bootstrapping.text.numerals import zero_of
from bootstrapping.text.parts import INSIDE, Kind, Name
from bootstrapping.text.words import has_letter
from bootstrapping.whole_names import initials
from bootstrapping.whole_names.derivations import Derivation, derive, group_starts
from bootstrapping.whole_names.punctuation import usual_edge, usual_separator

Context = tuple[str, ...]
Choices = list[tuple[float, str]]  # with their probabilities, the likeliest first

_STRENGTH = 1.5  # how many examples the wider estimate is worth
_STRENGTH_OF_KEEPING = 8.0  # a few honorifics in first place do not make first words droppable
_SEEN_TO_BE_ADDED = 3  # a word that the name does not have is never added on less evidence
_UNLIKELY = 0.02
_REMEMBERED_CHOICES = 1 << 14
_YES, _NO = "yes", "no"
_KEEP, _FIRST_LAST, _LAST_FIRST, _REVERSE = "keep", "first last", "last first", "reverse"


@dataclass(frozen=True)
class Conventions:
    direction: Direction
    counts: Mapping[Context, Mapping[str, int]]

    def __post_init__(self) -> None:
        for outcomes in self.counts.values():
            require(all(type(count) is int and count > 0 for count in outcomes.values()))

    @classmethod
    def fit(cls, direction: Direction, alignments: Iterable[WordAlignment]) -> "Conventions":
        events: list[tuple[Context, str]] = []
        drops = set()
        for alignment in alignments:
            if alignment.links:
                events += _events(derive(alignment), direction)
                drops |= set(_drops(alignment))
        events += [(context, outcome) for context, outcome, _ in sorted(drops)]
        added = Counter(
            outcome for context, outcome in events if context[2:] == () and context[0] in "^$"
        )
        counts = defaultdict[Context, Counter[str]](Counter)
        for context, outcome in events:
            is_addition = context[0] in "^$" and any(map(str.isalnum, outcome))
            if not is_addition or added[outcome] >= _SEEN_TO_BE_ADDED:
                counts[context][outcome] += 1
        # Narrower contexts say nothing where the widest has only one outcome.
        return cls(
            direction, {c: n for c, n in counts.items() if not c[2:] or len(counts[c[:2]]) > 1}
        )

    def separators(self, name: Name) -> list[Choices]:
        """For each of the name's own."""
        scripts, found = (self.direction.script, self.direction.alphabet.script), []
        for at, separator in enumerate(name.separators):
            if 0 < at < len(name.parts):
                words = {name.parts[at - 1].kind, name.parts[at].kind} <= _LIKE_WORDS
                usual = usual_separator(separator, *scripts, between_words=words)
            else:
                usual = usual_edge(separator, scripts[1])
            known = filter(self.counts.__contains__, _separator_contexts(name, at))
            found.append(self._choices(usual, *known))
        return found

    def orders(self, name: Name, separators: Sequence[str]) -> list[tuple[float, list[range]]]:
        """Ways to order the name's groups of parts, given the separators of its spelling."""
        starts = group_starts(name.separators, separators)
        groups = [range(*ends) for ends in pairwise([*starts, len(name.parts)])]
        if not self._reorders or (count := _movable(name, starts)) < 2:
            return [(1.0, groups)]
        general, *narrower = _order_contexts(name, starts, count)
        shares = defaultdict[str, float](float)
        for move, share in self._estimate({_KEEP: 1.0}, [general]).items():
            shares[_as_text(_moved(move, count))] += share
        return [
            (share, [groups[int(group)] for group in order.split()] + groups[count:])
            for share, order in _ranked(self._estimate(shares, narrower))
        ]

    def chance_of_dropping(self, parts: int, place: int) -> float:
        """That of any word in this place, as where patronymics are left out."""
        counts = self.counts.get(("drop", f"{place} of {parts}"), {})
        return counts.get(_YES, 0) / (sum(counts.values()) + _STRENGTH_OF_KEEPING)

    def is_lower_after(self, source: str, target: str) -> bool:
        """Whether a part begins in lower case after these separators: Min-su or Min-Su."""
        usual = _NO if target else _YES
        return self._choices(usual, ("lower", source + "\n" + target))[0][1] == _YES

    def usual(self, subject: str, otherwise: str) -> str:
        return self._choices(otherwise, ("usual", subject))[0][1]

    @cached_property
    def _choices(self) -> Callable[..., Choices]:
        """From the usual outcome, and the contexts that may move it."""

        @lru_cache(_REMEMBERED_CHOICES)
        def choices(usual: str, *contexts: Context) -> Choices:
            return _ranked(self._estimate({usual: 1.0}, contexts))

        return choices

    @cached_property
    def leaves_words_alone(self) -> bool:
        """Whether a name of one word never gains anything before or after it."""
        edges = (self.counts.get((edge, ""), {}) for edge in "^$")
        return not any(outcome for outcomes in edges for outcome in outcomes)

    @cached_property
    def _reorders(self) -> bool:
        return any(c[0] == "order" and set(n) != {_KEEP} for c, n in self.counts.items())

    def _estimate(
        self, shares: Mapping[str, float], contexts: Iterable[Context]
    ) -> Mapping[str, float]:
        for context in contexts:
            if counts := self.counts.get(context):
                shares = smoothed(counts, shares, _STRENGTH)
        return shares


_LIKE_WORDS = {Kind.WORD, Kind.PHRASE, Kind.UNREADABLE}


def smoothed(
    counts: Mapping[str, float], prior: Mapping[str, float], strength: float
) -> dict[str, float]:
    """Shares from counts, with the prior counting as this many more examples."""
    total = sum(counts.values()) + strength
    shares = {outcome: strength * share / total for outcome, share in prior.items()}
    for outcome, count in counts.items():
        shares[outcome] = shares.get(outcome, 0.0) + count / total
    return shares


def _ranked(shares: Mapping[str, float]) -> Choices:
    ranked = sorted(((share, outcome) for outcome, share in shares.items()), reverse=True)
    return [choice for choice in ranked if choice[0] >= _UNLIKELY * ranked[0][0]]


def _separator_contexts(name: Name, at: int) -> list[Context]:
    parts, separator = name.parts, name.separators[at]
    if at in (0, len(parts)):
        general = ("$" if at else "^", separator)
        return [general, (*general, parts[-1 if at else 0].key)]
    left, right = parts[at - 1], parts[at]
    kinds = "|".join("" if part.is_spelt else part.kind for part in (left, right))
    general = ("between", f"{left.dot}{separator}{kinds}")
    place = (*general, f"{at == 1} {at == len(parts) - 1}")
    return [general, place, (*place, "before", right.key), (*place, "after", left.key)]


def _movable(name: Name, starts: Sequence[int]) -> int:
    """How many of the first groups may change places. Numbers and brackets stay behind them."""
    for count, start in enumerate(starts):
        if not name.parts[start].is_spelt or name.separators[start].strip(" ," + INSIDE):
            return count
    return len(starts)


def _order_contexts(name: Name, starts: Sequence[int], count: int) -> list[Context]:
    firsts = [name.parts[start] for start in starts[:count]]
    commas = ["," * ("," in name.separators[start]) for start in starts[:count]]
    shape = "".join(comma + (part.dot or "w") for comma, part in zip(commas, firsts, strict=True))
    last = name.parts[starts[count] - 1 if starts[count:] else -1]
    general = ("order of", shape)
    return [
        ("order", max(commas)),
        general,
        (*general, "first", firsts[0].key),
        (*general, "last", last.key),
    ]


def _moved(move: str, count: int) -> list[int]:
    order = list(range(count))
    return {
        _FIRST_LAST: order[1:] + order[:1],
        _LAST_FIRST: order[-1:] + order[:-1],
        _REVERSE: order[::-1],
    }.get(move, order)


def _as_text(order: Iterable[int]) -> str:
    return " ".join(map(str, order))


def _events(derivation: Derivation, direction: Direction) -> Iterator[tuple[Context, str]]:
    name, spellings, _, separators, order = derivation
    for at, separator in enumerate(separators):
        yield from ((context, separator) for context in _separator_contexts(name, at))
    for at, (part, spelling) in enumerate(zip(name.parts, spellings, strict=True)):
        text, is_word = spelling.text, part.kind is Kind.WORD
        if at and is_word and not name.parts[at - 1].dot and not (text[1:] and text.isupper()):
            context = ("lower", name.separators[at] + "\n" + separators[at])
            yield context, _YES if text.islower() and not spellings[0].text.islower() else _NO
        if part.kind is spelling.kind is Kind.NUMBER and text.isdecimal():
            yield ("usual", "zero"), zero_of(text)
        if initials.is_initial(part) and has_letter(text):
            yield ("usual", "initials"), initials.style_of(spelling)

    starts = group_starts(name.separators, separators)
    count = _movable(name, starts)
    if count > 1 and max(order[:count]) < count:
        general, *narrower = _order_contexts(name, starts, count)
        # Two words that swap are taken for a native surname that English puts last.
        moves = [_KEEP, *(_FIRST_LAST, _LAST_FIRST)[:: -1 if direction.is_reverse else 1], _REVERSE]
        if move := next((m for m in moves if _moved(m, count) == list(order[:count])), None):
            yield general, move
        yield from ((context, _as_text(order[:count])) for context in narrower)


def _drops(alignment: WordAlignment) -> Iterator[tuple[Context, str, str]]:
    """With each part's key, so that a word counts once however many names have it."""
    source, linked = alignment.source, {link.source for link in alignment.links}
    starts = [at for at, before in enumerate(source.separators[:-1]) if before != INSIDE]
    for place, at in enumerate(starts if starts[1:] else ()):
        context = ("drop", f"{place} of {len(starts)}")
        yield context, _NO if at in linked else _YES, source.parts[at].key
