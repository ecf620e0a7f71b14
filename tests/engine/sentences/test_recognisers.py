from dataclasses import replace

import pytest

from bootstrapping import InputError
from bootstrapping.sentences import load_recogniser, mark
from bootstrapping.tagging.recognisers import needs_download
from tests.support.english_tagger import tagger


def test_the_pretrained_recogniser_finds_whole_words_in_a_text_of_any_length(tmp_path):
    import transformers

    try:
        recogniser = load_recogniser()
    except InputError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        pytest.skip(f"the model cannot be had: {error}")
    text = "😀 Jean-Luc's here. We went on" + " and on" * 300 + " till Mohit met Kunal in Haryana"
    [marked] = mark([text], recogniser)
    assert [
        (text[sentence.words[start].start : sentence.words[stop - 1].stop], kind)
        for sentence in marked.sentences
        for start, stop, kind in sentence.names
    ] == [("Jean-Luc", "person"), ("Mohit", "person"), ("Kunal", "person"), ("Haryana", "place")]

    assert not needs_download()
    recogniser._tokenizer.save_pretrained(tmp_path)
    transformers.BertConfig().save_pretrained(tmp_path)
    (tmp_path / "pytorch_model.bin").write_bytes(b"weights that would have to be unpickled")
    with pytest.raises(InputError, match="safetensors"):
        load_recogniser(tmp_path)


def test_a_missing_or_unsuitable_tagger_is_named(tmp_path):
    with pytest.raises(InputError, match="no such tagger or folder"):
        load_recogniser("missing.onoma")
    replace(tagger(), task="morphology").save(tmp_path / "tagger")
    with pytest.raises(InputError, match="trained on morphology"):
        load_recogniser(tmp_path / "tagger")
