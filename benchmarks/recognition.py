"""How well the sentence pipeline finds the names of tagged/en-wikigold.conll.

The pipeline gets each sentence as text, and cuts it into words itself. A name counts only if its
span and its type are both right. The last fifth of the file is kept from the Onoma tagger.
"""

from collections.abc import Sequence

from benchmarks.report import Report, run
from bootstrapping import InputError, names
from bootstrapping.files.tagged import read_tagged
from bootstrapping.sentences import Recogniser, load_recogniser, mark
from bootstrapping.tagging.recognisers import DEFAULT
from bootstrapping.tagging.spans import spans_of

TYPES = {"PER": "person", "LOC": "place", "ORG": "organisation", "MISC": "other"}
TRAINED_ON = 0.8

Found = set[tuple[int, int, int, str]]  # sentence, first and last character, type


def recognition(report: Report) -> None:
    path = report.data / "tagged" / "en-wikigold.conll"
    sentences = read_tagged(path.read_bytes(), str(path))
    cut = round(TRAINED_ON * len(sentences))
    report.row("", ["names", "prec.", "recall", "F", "F, span"])

    text = names.Text.of_sentences(sentence.words for sentence in sentences[:cut])
    tagger = names.train_tagger(sentences[:cut], names.train_vectors(text), "entities")
    held_out = _wanted(sentences, cut)
    _row(report, "Onoma tagger, last fifth", _found(sentences, cut, tagger), held_out)
    try:
        found = _found(sentences, 0, load_recogniser(DEFAULT))
    except InputError as error:
        print(f"not measured: {error}")
        return
    _row(report, f"{DEFAULT}, last fifth", {name for name in found if name[0] >= cut}, held_out)
    wanted = _wanted(sentences, 0)
    _row(report, f"{DEFAULT}, whole file", found, wanted)
    for kind in TYPES.values():
        _row(report, f"  {kind}", *({n for n in some if n[3] == kind} for some in (found, wanted)))


def _found(sentences: Sequence[names.Sentence], first: int, recogniser: Recogniser) -> Found:
    marked = mark((" ".join(sentence.words) for sentence in sentences[first:]), recogniser)
    return {
        (number, part.words[start].start, part.words[stop - 1].stop, kind)
        for number, text in enumerate(marked, first)
        for part in text.sentences
        for start, stop, kind in part.names
    }


def _wanted(sentences: Sequence[names.Sentence], first: int) -> Found:
    return {
        (number, len(" ".join([*words[:start], ""])), len(" ".join(words[:stop])), TYPES[tag])
        for number, (words, tags, _) in enumerate(sentences[first:], first)
        for start, stop, tag in spans_of(tags)
    }


def _row(report: Report, label: str, found: Found, wanted: Found) -> None:
    hits, both = len(found & wanted), len(found) + len(wanted)
    spans = len({name[:3] for name in found} & {name[:3] for name in wanted})
    shares = (hits / max(len(found), 1), hits / len(wanted), 2 * hits / both, 2 * spans / both)
    report.row(label, [str(len(wanted)), *(100 * share for share in shares)])


if __name__ == "__main__":
    run({"recognition": recognition})
