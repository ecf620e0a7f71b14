"""A small recogniser that is really trained, on sentences written for these tests."""

import random
from functools import cache

from bootstrapping.names import Sentence, Text, train_tagger, train_vectors
from bootstrapping.tagging.spans import Span, tags_of

NAMES = {
    "PER": ["Aram", "Tigran", "Anna", "Lima", "Robert Smith", "O'Brien", "Aram Smith", "Hope"],
    "LOC": ["Lima", "Paris", "Delhi", "Georgia", "New York", "Hope", "U.S."],
    "ORG": ["Delhi Transport", "United Nations", "New York Times", "Studio 54"],
}
PATTERNS = (
    "PER is going to LOC with PER .",
    "PER 's sister works at ORG .",
    "We saw the University of LOC in 1984 .",
    "PER met PER in the LOC region",
    "Nothing happened on the 3 days , or later .",
)


@cache
def tagger():
    chance, sentences = random.Random(0), []
    for _ in range(300):
        words, spans = [], []
        for slot in chance.choice(PATTERNS).split():
            more = chance.choice(NAMES.get(slot, [slot])).split()
            if slot in NAMES:
                spans.append(Span(len(words), len(words) + len(more), slot))
            words += more
        sentences.append(Sentence(words, tags_of(spans, len(words))))
    vectors = train_vectors(Text.of_sentences(sentence.words for sentence in sentences))
    return train_tagger(sentences, vectors, "entities")
