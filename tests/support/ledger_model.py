"""What the full export must hold, as docs/projects.md has it, with no database and no shortcuts.

A pair is (native, English), and a word with no spelling has "" for its English.
"""

from dataclasses import dataclass, field

ABOUT_THE_WORD = ("not-a-name", "other-name")
# The model does not tell typed from checked.
ACCEPTED = ("checked", "bulk")
MARK = "mark"


@dataclass(eq=False)
class Said:
    who: str
    given: tuple[str, str]
    verdict: str
    type: str = ""
    gold: bool | None = None
    is_ruling: bool = False
    is_undone: bool = False
    swaps: list["Swap"] = field(default_factory=list)
    # Of a mark: the answer that a swap has moved it with.
    follows: "Said | None" = None

    @property
    def pair(self):
        sides = list(self.given)
        for swap in self.swaps:
            letters = swap.letters + swap.letters.upper()
            sides[swap.side] = sides[swap.side].translate(
                str.maketrans(letters, letters[::-1].swapcase())
            )
        return tuple(sides)


@dataclass(eq=False)
class Swap:
    # 0 for the native side; and the two letters that change places.
    side: int
    letters: str


class Ledger:
    def __init__(self):
        self.said = []
        self.set_aside = set()

    def export(self):
        """By pair: its state, its type and whether it is gold."""
        pairs = {said.pair for said in self.said}
        rows = {pair: (self.state(pair), self.type(pair), self.is_gold(pair)) for pair in pairs}
        return {pair: row for pair, row in rows.items() if row[0]}

    def state(self, pair, without=None):
        claims = [s for s in self._counted(pair) if s.verdict not in (MARK, without)]
        opinions = [said for said in claims if said.verdict != "unchecked"]
        if not opinions:
            return "unchecked" if claims else None
        if rulings := [said.verdict for said in opinions if said.is_ruling]:
            is_checked = rulings[-1] == "bulk" and self.state(pair, without="bulk") == "checked"
            return "checked" if is_checked else rulings[-1]
        last_words = set({said.who: said.verdict for said in opinions}.values())
        return "disputed" if last_words > {"checked"} else opinions[-1].verdict

    def type(self, pair):
        return self._last_word(pair, lambda said: said.type or None) or ""

    def is_gold(self, pair):
        def mark(said):
            return False if said.is_ruling and said.verdict == "rejected" else said.gold

        return self.state(pair) in ACCEPTED and bool(self._last_word(pair, mark))

    def rule(self, rulings):
        """Gives what was recorded. Accepting a spelling overrules "Not a name" and its like."""
        if any(said.who in self.set_aside for said in rulings):
            return []
        for said in list(rulings):
            word = (said.pair[0], "")
            is_open = self.state(word) in ABOUT_THE_WORD and all(s.pair != word for s in rulings)
            if said.verdict in ACCEPTED and is_open:
                rulings.append(Said(said.who, word, "rejected"))
        for said in rulings:
            said.is_ruling = True
        self.said += rulings
        return rulings

    def swap(self, swap, who):
        """Whether any pair changes; if none would, there is no swap."""
        ruled_on = {
            s.pair for s in self.said if self._counts(s) and s.is_ruling and s.verdict != MARK
        }
        covered = [
            said
            for said in self.said
            if said.verdict == "checked"
            and not said.is_ruling
            and who in (None, said.who)
            # Unlike a removed upload, an answer may come back.
            and not (said.is_undone and said.who == "lead")
            and said.pair not in ruled_on
            and not any(earlier.letters == swap.letters for earlier in said.swaps)
        ]
        standing = "".join(said.pair[swap.side] for said in covered if not said.is_undone)
        if set(standing.lower()).isdisjoint(swap.letters):
            return False
        self._respell({said: [*said.swaps, swap] for said in covered})
        return True

    def reverse(self, swap):
        self._respell({s: [other for other in s.swaps if other is not swap] for s in self.said})

    def _respell(self, swaps):
        before = {said: said.pair for said in self.said}
        for said in swaps:
            said.swaps = swaps[said]
        for mark in (said for said in self.said if said.verdict == MARK):
            answers = [s for s in self.said if s.verdict != MARK and before[s] == mark.given]
            if mark.follows in answers and not mark.follows.is_undone:
                answers = [mark.follows]
            answer = max(
                answers,
                key=lambda said: (
                    self._counts(said) and said.verdict in ACCEPTED,
                    not said.is_undone,
                    said.pair == mark.given,
                ),
            )
            if answer.pair != mark.given:
                mark.given, mark.follows = answer.pair, answer

    def _counts(self, said):
        return not said.is_undone and said.who not in self.set_aside

    def _counted(self, pair):
        return [said for said in self.said if said.pair == pair and self._counts(said)]

    def _last_word(self, pair, value_of):
        """Rulings outrank the rest."""
        ranked = sorted(self._counted(pair), key=lambda said: said.is_ruling)
        return next((v for v in map(value_of, reversed(ranked)) if v is not None), None)
