"""Find, fold and type names in running text, on subword vectors learnt from that text."""

from bootstrapping.names.glossary import Glossary
from bootstrapping.names.marking import MarkedName, Marker, mark_names
from bootstrapping.names.mining import names_to_mine
from bootstrapping.names.ranking import RankedWord, Ranking, is_list_of_names, rank
from bootstrapping.names.surveying import Survey, survey
from bootstrapping.tagging.embeddings.corpus import Corpus, Text
from bootstrapping.tagging.embeddings.vectors import Settings, Vectors, train_vectors
from bootstrapping.tagging.mentions import MentionTyper, train_typer
from bootstrapping.tagging.tagged import Mention, Sentence, mentions_of
from bootstrapping.tagging.tagger import Tagger, train_tagger
from bootstrapping.text.entity_types import TYPES

__all__ = [
    "TYPES",
    "Corpus",
    "Glossary",
    "MarkedName",
    "Marker",
    "Mention",
    "MentionTyper",
    "RankedWord",
    "Ranking",
    "Sentence",
    "Settings",
    "Survey",
    "Tagger",
    "Text",
    "Vectors",
    "is_list_of_names",
    "mark_names",
    "mentions_of",
    "names_to_mine",
    "rank",
    "survey",
    "train_tagger",
    "train_typer",
    "train_vectors",
]
