"""Find, fold and type names in running text, on subword vectors learnt from that text."""

from bootstrapping.names.corpus import Corpus, Text
from bootstrapping.names.marking import MarkedName, mark_names
from bootstrapping.names.mentions import MentionTyper, train_typer
from bootstrapping.names.mining import names_to_mine
from bootstrapping.names.name_types import TYPES
from bootstrapping.names.ranking import RankedWord, Ranking, is_list_of_names, rank
from bootstrapping.names.surveying import Survey, survey
from bootstrapping.names.tagged import Mention, Sentence, mentions_of
from bootstrapping.names.tagger import Tagger, train_tagger
from bootstrapping.names.vectors import Settings, Vectors, train_vectors

__all__ = [
    "TYPES",
    "Corpus",
    "MarkedName",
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
