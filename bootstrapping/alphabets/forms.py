"""Which strings of signs are well-formed words, as an automaton that the search keeps to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from bootstrapping.compiled import Array, compiled
from bootstrapping.spellings import END, SIGNS
from bootstrapping.text.cleaning import APOSTROPHES, GERESH, GERSHAYIM, JOINERS
from bootstrapping.text.words import TSHEG

_SEEN_TO_BE_RIGHT = 3
_LAST_LETTERS = "ף"  # the other final letters share the code of their plain form
# These follow a consonant, though Unicode counts them as letters.
_NEVER_FIRST = "ะาำๅະາຳッっ"
_STRESSED = "άέήίόύώΐΰ"  # a Greek word has one accent
_NEVER_LAST = JOINERS + GERSHAYIM + TSHEG + "เแโใไເແໂໃໄ"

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
    stressed = [states[code] for character, code in codes.items() if character in _STRESSED]
    return _at_most_once(forms, stressed) if stressed else forms


def _at_most_once(forms: Forms, special: list[int]) -> Forms:
    """Entering a special state leads into a copy of the automaton, which has no way into them."""
    enters, size = np.isin(forms.moves, special), len(forms.moves)
    copied = np.where(forms.moves > 0, forms.moves + size, forms.moves)
    moves = np.vstack([np.where(enters, copied, forms.moves), np.where(enters, -1, copied)])
    return Forms(moves.astype(np.int16), np.tile(forms.written, 2), np.tile(forms.begins, 2))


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
