import pytest

from bootstrapping import InputError, Model, starter_pairs, train
from bootstrapping.training.starter.pairs import ABROAD


def first(model, name):
    return model.transliterate(name)[0]


@pytest.mark.parametrize(
    ("language", "native", "english"),
    [
        ("hy", "Արամ", "Aram"),
        ("am", "አበበ", "Abebe"),
        ("fa", "پروین", "Parvin"),
        ("und-Osge", "𐓏𐓘𐓻𐓘𐓻𐓟", "Wazhazhe"),
    ],
)
def test_a_language_needs_no_pairs(language, native, english):
    training = train(language=language, preset="fast")
    assert english in [each.spelling for each in training.model.transliterate(native, 3)]
    assert training.held_out == 0


def test_persian_starts_from_its_own_letters():
    persian, arabic = ("".join(pair.native for pair in starter_pairs(tag)) for tag in ("fa", "ar"))
    assert set("پچگ") <= set(persian)
    assert persian.count("ة") < arabic.count("ة") / 10


@pytest.mark.parametrize("tag", ["fr", "no such tag"])
def test_a_tag_without_a_script_to_learn_is_refused(tag):
    with pytest.raises(InputError, match="BCP 47"):
        train(language=tag)


def test_a_starter_pair_is_never_given_as_certain():
    model = train(language="hy", preset="fast").model
    assert all(first(model, pair.native).confidence < 1 for pair in starter_pairs("hy")[:50])


def test_answers_override_the_starter():
    names = [
        "Խաչիկ",
        "Խորեն",
        "Խոսրով",
        "Ախթա",
        "Սոխակ",
        "Մխիթար",
        "Խնձոր",
        "Վախո",
        "Նախո",
        "Խիկար",
        "Ցախո",
        "Թախո",
    ]
    plain = train(language="hy", preset="fast").model
    pairs = [(name, first(plain, name).spelling.lower().replace("kh", "x")) for name in names]
    pairs += [(name + "ի", spelling + "i") for name, spelling in pairs]
    assert first(plain, "Խալաթ").spelling.startswith("Kh")
    assert first(train(pairs, language="hy", preset="fast").model, "Խալաթ").spelling[0] == "X"


@pytest.fixture(scope="module")
def on_foreign_towns():
    towns = [pair[:2] for pair in starter_pairs("el") if pair.origin == ABROAD]
    return train(towns[:400], language="el")


@pytest.mark.parametrize(
    ("surname", "ending"), [("τσαουσάκης", "sakis"), ("βορίδης", "Voridis"), ("μαυρίδης", "ridis")]
)
def test_foreign_towns_do_not_turn_local_names_into_english_words(
    on_foreign_towns, surname, ending
):
    assert first(on_foreign_towns.model, surname).spelling.endswith(ending)


def test_foreign_names_are_still_looked_up_and_said_to_be_what_was_measured(on_foreign_towns):
    model = Model.from_bytes(on_foreign_towns.model.to_bytes())
    assert first(model, "Γκλάσκοου") == first(on_foreign_towns.model, "Γκλάσκοου")
    assert first(model, "Τζόνσον").spelling == "Johnson"
    assert on_foreign_towns.held_out_kind == "foreign"


def test_the_command_needs_only_a_language(onoma):
    done = onoma("train", "--language", "hy", "--preset", "fast", "--out", "hy.onoma")
    assert "accuracy is unknown" in done.stderr
    assert onoma("transliterate", "hy.onoma", stdin="Արամ").stdout.split("\t")[2] == "Aram"
    assert "--language" in onoma("train", "--out", "hy.onoma").stderr
    assert "not in Greek" in onoma("train", "seeds.tsv", "--language", "el", "--out", "x").stderr
