import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping import InputError, Model, train
from bootstrapping.text.english import fold_english

ARMENIAN = "".join(map(chr, range(0x561, 0x588)))
quick = settings(max_examples=60, deadline=None, derandomize=True)


def test_a_name_of_several_words_is_spelt_word_by_word(model):
    words = [model.transliterate(word)[0].spelling for word in ("Մարիա", "Բերլին")]
    assert model.transliterate("Մարիա Բերլին")[0].spelling == " ".join(words)
    assert model.transliterate("Բերլին 2 FC")[0].spelling == f"{words[1]} 2 FC"


def test_letter_case_and_invisible_marks_change_nothing(model):
    assert model.transliterate("\u200eԲԵՐԼԻՆ ", 5) == model.transliterate("բերլին", 5)


@pytest.mark.parametrize("name", ["", " ", "דוד", "Berlin", "42", "🙂", "ա" * 201])
def test_what_it_cannot_read_gets_no_answer(model, name):
    assert model.transliterate(name) == []


def test_a_very_long_word_is_spelt_whole(model):
    assert len(model.transliterate("բարի" * 30)[0].spelling) >= 100


def test_a_given_name_comes_back_as_it_was_typed(model):
    changed = model.with_verdicts([("Օբրայեն", "O'Brien")], [("Բերլին", "berlin")])
    assert changed.transliterate("օբրայեն")[0].spelling == "O'Brien"
    assert "Berlin" in dict(model.transliterate("Բերլին", 10))
    assert "Berlin" not in dict(changed.transliterate("Բերլին", 10))


def test_an_unseen_letter_gets_an_answer_with_low_confidence(seeds):
    without = [pair for pair in seeds if "ֆ" not in pair[0].lower()]
    (answer,) = train(without, preset="fast").model.transliterate("Սոֆիա")
    assert answer.spelling in ("Sofia", "Sophia")
    assert answer.confidence <= 0.4


def test_it_can_give_more_than_ten_answers(model):
    assert len(model.transliterate("Կալամազու", 25)) == 25


@quick
@given(
    st.lists(st.text(ARMENIAN + " -'1aדー\u0301", max_size=50) | st.text(max_size=8), max_size=6)
)
def test_answers_are_distinct_ordered_and_alike_in_any_batch(model, names):
    for name, answers in zip(names, model.transliterate_all(names, 10), strict=True):
        assert dict(answers) == pytest.approx(dict(model.transliterate(name, 10)))
        confidences = [answer.confidence for answer in answers]
        assert confidences == sorted(confidences, reverse=True)
        assert 0 <= sum(confidences) <= 1
        assert len(dict(answers)) == len(answers)


@quick
@given(
    st.text(ARMENIAN, min_size=1, max_size=15),
    st.none() | st.text("abehinrs", min_size=1, max_size=30),
)
def test_an_alignment_spells_out_the_answer(best_model, name, spelling):
    for explanation in best_model.explain(name, spelling):
        spelt = "".join(chunk for _, chunk in explanation.alignment)
        assert spelt == fold_english(explanation.spelling)


def test_an_explanation_credits_the_dictionary(model):
    (real,), (made_up,) = (
        model.explain("Կալամազու", "Kalamazoo"),
        model.explain("Կալամազու", "Qalamazu"),
    )
    assert real.alignment[:2] == [("կ", "k"), ("ա", "a")]
    assert dict(real.factors)["in the dictionary"] > 1
    assert dict(made_up.factors)["in the dictionary"] < 0


def test_a_saved_model_answers_the_same_with_an_empty_cache(
    best_model, unseen, tmp_path, monkeypatch
):
    best_model.save(tmp_path / "model.onoma")
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path / "cache"))
    loaded = Model.load(tmp_path / "model.onoma")
    names = [native for native, _ in unseen]
    assert list(loaded.transliterate_all(names, 10)) == list(
        best_model.transliterate_all(names, 10)
    )
    assert loaded.to_bytes() == best_model.to_bytes()


def rewritten(model, change):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(model.to_bytes())) as old, zipfile.ZipFile(buffer, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return buffer.getvalue()


def test_the_file_credits_its_word_lists(model):
    document = json.loads(zipfile.ZipFile(io.BytesIO(model.to_bytes())).read("contents.json"))
    assert "GeoNames" in document["lists"][1]["credit"]


def test_a_later_format_is_refused(model):
    data = rewritten(model, lambda name, data: data.replace(b'"format": 2', b'"format": 3'))
    with pytest.raises(InputError, match="later version"):
        Model.from_bytes(data)


@pytest.mark.parametrize("member", ["contents.json", "arrays.safetensors"])
def test_a_damaged_member_is_refused(model, member):
    with pytest.raises(InputError, match="damaged"):
        Model.from_bytes(
            rewritten(model, lambda name, data: data[:500] if name == member else data)
        )


def test_a_cut_or_altered_file_is_refused(model):
    data = model.to_bytes()
    for damaged in (b"", data[:-100], data[:9000] + b"x" * 8 + data[9008:]):
        with pytest.raises(InputError, match="damaged"):
            Model.from_bytes(damaged)


def test_a_blank_cell_has_no_answer(model):
    import pandas as pd

    answers = model.transliterate_all(pd.Series(["Լիմա", None, float("nan"), pd.NA], dtype=object))
    assert list(map(len, answers)) == [1, 0, 0, 0]
    assert model.transliterate(None) == []
