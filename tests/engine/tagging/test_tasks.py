import pytest

from bootstrapping import InputError
from bootstrapping.names import (
    MentionTyper,
    Sentence,
    Tagger,
    mentions_of,
    train_tagger,
    train_typer,
)


@pytest.mark.parametrize(("task", "figure"), [("entities", "f1"), ("morphology", "accuracy")])
def test_one_tagger_learns_both_tasks(paper, vectors, task, figure):
    tagger = Tagger.from_bytes(train_tagger(paper.sentences[:100], vectors, task).to_bytes())
    assert tagger.evaluate(paper.sentences[-200:])[figure] > 0.95


def test_an_entity_never_begins_in_its_middle(paper, vectors):
    tagger = train_tagger(paper.sentences[:100], vectors, "entities")
    empty, (alone,) = tagger.tag([[], ["Արամ"]])
    assert empty == []
    assert alone != "I-PER"


def test_mentions_are_typed_without_their_sentences(paper, vectors):
    known = mentions_of(paper.sentences[:100])
    typer = MentionTyper.from_bytes(train_typer(known, vectors).to_bytes())
    unseen = sorted(set(mentions_of(paper.sentences)) - set(known))
    assert typer.evaluate(unseen)["accuracy"] > 0.9


def test_labels_that_cannot_be_learnt_are_refused(vectors):
    plain = [Sentence(["մի", "բառ"], ["O", "O"])]
    with pytest.raises(InputError, match=r"needs 2 to .* labels, and has 1"):
        train_tagger(plain, vectors, "entities")
    with pytest.raises(InputError, match="not tagged for morphology"):
        train_tagger(plain, vectors, "morphology")
    with pytest.raises(InputError, match="no mentions"):
        train_typer(mentions_of(plain), vectors)
