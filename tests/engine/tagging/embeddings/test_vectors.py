import io
import json
import zipfile

import pytest

from bootstrapping import InputError
from bootstrapping.names import Settings, Tagger, Text, Vectors, train_vectors
from bootstrapping.tagging.embeddings.skipgram import schedule_for


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(word=False, positions=True),
        Settings("bpe", bpe_size=200),
        Settings("morfessor", positions=True),
    ],
    ids=lambda settings: settings.segmentation,
)
def test_unseen_words_lie_near_their_class_and_survive_saving(paper, text, settings):
    vectors = Vectors.from_bytes(train_vectors(text, settings).to_bytes())
    verbs = [w for sentence in paper.sentences[:300] for w in sentence.words if w.endswith("եց")]
    towards_verbs = vectors.embed(verbs).mean(axis=0) - vectors.embed(paper.nouns).mean(axis=0)
    stems = [noun[::-1] for noun in paper.nouns[:30]]
    as_verbs, as_nouns = (vectors.embed(stem + end for stem in stems) for end in ("եց", "ից"))
    assert (as_verbs - as_nouns).mean(axis=0) @ towards_verbs > 0


def test_the_same_seed_gives_the_same_bytes(text, vectors):
    assert train_vectors(text).to_bytes() == vectors.to_bytes()
    assert train_vectors(text, seed=1).to_bytes() != vectors.to_bytes()


def test_case_and_digits_make_no_difference(vectors):
    assert (vectors.embed(["ՊԱՐՈՆ", "1984"]) == vectors.embed(["պարոն", "2001"])).all()


@pytest.mark.parametrize(
    ("tokens", "schedule"),
    [
        (50_000, (32, 60, 2)),
        (500_000, (128, 30, 3)),
        (5 * 10**6, (512, 15, 5)),
        (10**7, (512, 7, 5)),
    ],
)
def test_the_schedule_follows_the_size_of_the_text(tokens, schedule):
    assert schedule_for(tokens, Settings().most_tokens_seen) == schedule


def test_too_little_text_is_refused():
    with pytest.raises(InputError, match="Too little text"):
        train_vectors(Text.of_lines(["մի երկու բառ"]))


def test_a_wrong_file_is_named_for_what_it_is(vectors):
    with pytest.raises(InputError, match=r"a\.bin: it is a file of word vectors, not a tagger"):
        Tagger.from_bytes(vectors.to_bytes(), "a.bin")
    with pytest.raises(InputError, match="damaged"):
        Vectors.from_bytes(vectors.to_bytes()[:-100])


def test_a_later_format_asks_for_an_upgrade():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("contents.json", json.dumps({"format": 99}))
    with pytest.raises(InputError, match="upgrade Onoma"):
        Vectors.from_bytes(buffer.getvalue())
