"""What people have saved outranks the recogniser, which misses names and marks adjectives."""

from collections.abc import Iterator, Sequence

from bootstrapping.model import Model
from bootstrapping.names.english import is_ordinary_word
from bootstrapping.names.glossary import Glossary
from bootstrapping.sentences.marking import Sentence, may_be_in_a_name
from bootstrapping.sentences.words import Token
from bootstrapping.tagging.spans import Span
from bootstrapping.text.entity_types import ORGANISATION, OTHER

_LONGEST_PHRASE, _LONGEST_ADJECTIVE = 16, 3  # in words and punctuation marks
_ADJECTIVE_ENDINGS = ("an", "ans", "ese", "ish")


def mended(text: str, sentence: Sentence, model: Model, glossary: Glossary) -> list[Span]:
    words = sentence.words

    def is_saved(run: range) -> bool:
        phrase = text[words[run[0]].start : words[run[-1]].stop]
        return bool(glossary.spellings(phrase, model)) or model.key(phrase) in model.memory.given

    names = [
        name
        for name in sentence.names
        if not _is_adjective(words, name) or is_saved(range(name.start, name.stop))
    ]
    for run in _phrases(sentence):
        touched = [name for name in names if name.start < run.stop and run.start < name.stop]
        is_whole = all(run.start <= name.start and name.stop <= run.stop for name in touched)
        # Any word has a capital where it opens a sentence.
        is_alone_first = len(run) == 1 and not any(word.key for word in words[: run.start])
        is_doubtful = is_alone_first and is_ordinary_word(words[run.start].key)
        if is_whole and is_saved(run) and not is_doubtful:
            types = [name.type for name in touched]
            kind = ORGANISATION if ORGANISATION in types else next(iter(types), OTHER)
            names = sorted({*names} - {*touched} | {Span(run.start, run.stop, kind)})
    return names


def _is_adjective(words: Sequence[Token], name: Span) -> bool:
    """Such as Japanese or South Korean, which are translated with the rest of their sentence."""
    last, length = words[name.stop - 1].key, name.stop - name.start
    if name.type != OTHER or length > _LONGEST_ADJECTIVE:
        return False
    return last.endswith(_ADJECTIVE_ENDINGS) or (length == 1 and is_ordinary_word(last))


def _phrases(sentence: Sentence) -> Iterator[range]:
    """The runs that begin and end as a name does, the longest first.

    "Punjab region" may be a term, but in a sentence its last word is an ordinary one.
    """
    words, runs = sentence.words, []
    ends = [bool(word.key) and not word.text[0].islower() and word.text != "&" for word in words]
    for start in filter(ends.__getitem__, range(len(words))):
        for last in range(start, min(start + _LONGEST_PHRASE, len(words))):
            if not may_be_in_a_name(words[last]):
                break
            has_a_word = any(word.is_latin and word.text[1:] for word in words[start : last + 1])
            if ends[last] and has_a_word:
                runs.append(range(start, last + 1))
    return iter(sorted(runs, key=lambda run: -len(run)))
