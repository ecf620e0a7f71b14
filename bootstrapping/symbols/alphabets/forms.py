"""Which strings of signs are well-formed words, as an automaton that the search keeps to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from bootstrapping.runtime.jit import Array, compiled
from bootstrapping.symbols.batches import END, SIGNS
from bootstrapping.text.cleaning import APOSTROPHES, GERESH, GERSHAYIM, JOINERS
from bootstrapping.text.words import TSHEG

_SEEN_TO_BE_RIGHT = 3
_LAST_LETTERS = "ף"  # the other final letters share the code of their plain form
# These follow a consonant, though Unicode counts them as letters.
_NEVER_FIRST = "ะาำๅະາຳッっ"
_NEVER_LAST = JOINERS + GERSHAYIM + TSHEG + "เแโใไເແໂໃໄ"

# A Greek word has one accent, unless it has only one syllable.
_STRESSED, _UNSTRESSED = "άέήίόύώΐΰ", "αεηιουωϊϋ"
# [phase]: the next phase after a consonant, a vowel and a stressed vowel. The phases are: before
# the first vowels, in them, after them, past a second syllable with no accent, and past the accent.
_PHASES = np.array([[0, 1, 4], [2, 1, 4], [2, 3, 4], [3, 3, 4], [4, 4, -1]])
_LACKS_AN_ACCENT = 3

_dependent = regex.compile(
    rf"[\p{{M}}{JOINERS}{APOSTROPHES}{GERSHAYIM}{TSHEG}ーァィゥェォャュョьъ]"
)
_carrier = regex.compile(r"[[\p{L}\p{InSC=Nukta}]--\p{InSC=Vowel_Independent}]", regex.VERSION1)
_after_a_syllable = regex.compile(
    r"[\p{InSC=Bindu}\p{InSC=Visarga}\p{InSC=Gemination_Mark}\p{InSC=Tone_Mark}ー]"
)
_vowel = regex.compile(r"[\p{InSC=Vowel_Independent}\p{InSC=Vowel_Dependent}ァィゥェォャュョ]")


class Forms(NamedTuple):
    moves: Array  # [state, symbol]: the next state, or -1
    written: Array  # [state]: the code point whose code ends here, or 0
    begins: Array  # [state]: whether it is the first of a character


def usual_sequences(words: Iterable[str]) -> list[str]:
    """Two characters that the general rule forbids, and that this language evidently writes."""
    counts = Counter(a + b for word in words for a, b in pairwise(word))
    often = (pair for pair, count in counts.items() if count >= _SEEN_TO_BE_RIGHT)
    return sorted(pair for pair in often if _dependent.match(pair[1]) and not _may_carry(*pair))


def build_forms(codes: Mapping[str, str], symbols: int, allowed: Iterable[str]) -> Forms:
    states = {"": 0}
    for code in codes.values():
        for size in range(1, len(code) + 1):
            states.setdefault(code[:size], len(states))
    first = np.array([-1, *(states.get(sign, -1) for sign in SIGNS[: symbols - 1])], np.int16)
    dependent = {
        c: SIGNS.index(codes[c]) + 1 for c in codes if codes[c][1:] == "" and _dependent.match(c)
    }
    after_anything = first.copy()
    after_anything[list(dependent.values())] = -1

    moves = np.full((len(states), symbols), -1, np.int16)
    written = np.zeros(len(states), np.uint32)
    moves[0], exceptions = after_anything, set(allowed)
    for character, code in codes.items():
        state = states[code]
        written[state] = ord(character)
        if character in _NEVER_FIRST and not code[1:]:
            moves[0, SIGNS.index(code) + 1] = -1
        if character not in _LAST_LETTERS:
            moves[state] = after_anything
        for mark, symbol in dependent.items():
            if _may_carry(character, mark) or character + mark in exceptions:
                moves[state, symbol] = first[symbol]
        moves[state, END] = -1 if character in _NEVER_LAST else 0
    for code, state in states.items():
        if code[1:]:
            moves[states[code[:-1]], SIGNS.index(code[-1]) + 1] = state
    forms = Forms(moves, written, np.array([len(code) == 1 for code in states]))
    return forms if codes.keys().isdisjoint(_STRESSED) else _with_one_accent(forms)


def _with_one_accent(forms: Forms) -> Forms:
    """A copy of the automaton for each phase of a Greek word."""
    letters = map(chr, forms.written)
    kinds = np.array([2 if c in _STRESSED else int(c in _UNSTRESSED) for c in letters])
    phases = _PHASES[:, kinds[forms.moves]]  # [phase, state, symbol]
    moves = np.where((forms.moves > 0) & (phases >= 0), forms.moves + phases * len(kinds), -1)
    moves[:, :, END] = forms.moves[:, END]
    moves[_LACKS_AN_ACCENT, :, END] = -1
    written, begins = (np.tile(each, len(_PHASES)) for each in (forms.written, forms.begins))
    return Forms(np.vstack(list(moves)).astype(np.int16), written, begins)


def _may_carry(character: str, mark: str) -> bool:
    if character in _LAST_LETTERS:
        return mark == GERESH
    if _carrier.match(character) and not _dependent.match(character):
        return True
    if _carrier.match(character) and _vowel.match(mark) and not character.isalpha():  # a nukta
        return True
    return bool(_vowel.match(character) and _after_a_syllable.match(mark))


@compiled
def code_points(forms: Forms, text: Array) -> Array:
    """[row, position]: each row's characters, then zeros. A malformed row has none."""
    result = np.zeros(text.shape, np.uint32)
    for row in range(len(text)):
        state = count = 0
        for symbol in text[row]:
            following = forms.moves[state, symbol]
            if following < 0:
                result[row] = 0
                break
            if state and (symbol == END or forms.begins[following]):
                result[row, count] = forms.written[state]
                count += 1
            if symbol == END:
                break
            state = following
    return result
