import random
import threading
from hashlib import sha256

import pytest

from bootstrapping import PRESETS, Constraints, InputError, WordList, evaluate, train


def test_it_spells_names_that_it_never_saw(model, unseen):
    scores = evaluate(model, unseen)
    assert scores.top1 >= 0.55
    assert scores.top5 >= 0.75


def test_best_spells_them_too(best_model, unseen):
    assert evaluate(best_model, unseen).top1 >= 0.6


def test_the_papers_network_learns(seeds, unseen):
    training = train(seeds, preset="paper")
    assert training.held_out < len(seeds) / 4
    assert evaluate(training.model, unseen).mean_f >= 0.7
    assert training.model.explain(unseen[0][0])[0].alignment


def test_ten_pairs_give_a_usable_model(seeds, unseen):
    assert evaluate(train(seeds[:10], preset="fast").model, unseen).top5 >= 0.5


def test_the_same_seed_gives_the_same_file_in_any_row_order(seeds, best_model):
    again = train(random.Random(1).sample(seeds, len(seeds))).model
    assert again.parts()[0] == best_model.parts()[0]
    assert sha256(again.to_bytes()).digest() == sha256(best_model.to_bytes()).digest()


def test_what_people_wrote_outweighs_the_romaniser():
    # The romaniser reads yod as y, and vav as v.
    names = {
        "דינה": "Dina", "רינה": "Rina", "נינה": "Nina", "לינה": "Lina", "מינה": "Mina",
        "גילה": "Gila", "מירה": "Mira", "לידה": "Lida", "רימה": "Rima", "דימה": "Dima",
        "נילה": "Nila", "מילה": "Mila",
    }  # fmt: skip
    model = train(names.items(), preset="fast").model
    assert model.transliterate("לימה")[0].spelling == "Lima"
    assert model.correspondences()["י"][0][0] == "i"


def test_han_is_read_through_its_sounds():
    names = {
        "马丁": "Martin", "安娜": "Anna", "丽莎": "Lisa", "托尼": "Tony", "莫娜": "Mona",
        "米兰": "Milan", "罗马": "Roma", "卡特": "Carter", "蒂娜": "Tina", "萨拉": "Sara",
    }  # fmt: skip
    model = train(names.items(), preset="fast").model
    assert "Lima" in [answer.spelling for answer in model.transliterate("利玛", 3)]


def test_wrong_pairs_are_pointed_out_and_do_little_harm(seeds, unseen, model):
    wrong = [(native, seeds[row + 20][1]) for row, (native, _) in enumerate(seeds[:11])]
    training = train(wrong + seeds[11:], preset="fast")
    pointed_out = {(suspect.native, suspect.english) for suspect in training.suspects}
    assert len(pointed_out & set(wrong)) >= 10
    assert len(pointed_out - set(wrong)) <= 5
    assert evaluate(training.model, unseen).top1 >= evaluate(model, unseen).top1 - 0.08


def test_a_list_of_names_brings_its_spelling(seeds, model):
    assert model.transliterate("Զորբունակ")[0].spelling != "Zorbounak"
    listed = train(seeds, dictionary=[WordList("ours", {"Zorbounak": 1})], preset="fast").model
    assert listed.transliterate("Զորբունակ")[0].spelling == "Zorbounak"


@pytest.fixture(scope="module")
def bootstrapped(seeds, unseen, vocabulary):
    words = [seeds[0][0], *vocabulary[:400], *(native for native, _ in unseen)]
    return train(seeds, vocabulary=words, rejected=unseen[:5], preset="fast")


def test_every_new_word_gets_a_proposal(bootstrapped, seeds, vocabulary):
    proposed = [proposal.native for proposal in bootstrapped.proposals]
    assert proposed[:10] == vocabulary[:10]
    assert seeds[0][0] not in proposed


def test_a_pair_is_mined_when_it_passes_every_check(bootstrapped, unseen):
    for proposal in bootstrapped.proposals:
        assert proposal.mined == (
            len(proposal.checks) == 4 and all(c.passed for c in proposal.checks)
        )
    right = dict(unseen[5:])
    mined = [each for each in bootstrapped.mined if each.native in right]
    assert len(mined) >= 15
    assert sum(each.answers[0].spelling == right[each.native] for each in mined) >= 0.7 * len(mined)


def test_a_rejected_pair_is_never_proposed(bootstrapped, unseen):
    proposed = {(p.native, answer.spelling) for p in bootstrapped.proposals for answer in p.answers}
    assert proposed.isdisjoint(unseen[:5])
    for native, english in unseen[:5]:
        assert english not in dict(bootstrapped.model.transliterate(native, 10))


def test_rounds_lower_the_minimum_length_and_stop_after_the_best(bootstrapped):
    rounds = bootstrapped.rounds
    assert [each.min_length for each in rounds[1:]] == [5, 4, 3][: len(rounds) - 1]
    assert len(rounds) - 1 == min(bootstrapped.best_round + 1, PRESETS["fast"].constraints.rounds)


def test_constraints_can_be_tightened(seeds, vocabulary):
    strict = Constraints(confidence=0.6, length_ratio=0.7, min_length=9, rounds=1)
    mined = train(seeds, vocabulary=vocabulary[:400], constraints=strict, preset="fast").mined
    assert mined
    assert all(each.answers[0].confidence > 0.6 for each in mined)
    assert all(len(each.answers[0].spelling) >= 8 for each in mined)


def test_progress_rises_in_the_callers_thread_and_can_cancel(seeds, vocabulary):
    heard = []

    def listen(stage, fraction):
        heard.append((threading.current_thread(), fraction))
        if stage.startswith("Proposing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(seeds, vocabulary=vocabulary[:100], preset="fast", progress=listen)
    threads, fractions = zip(*heard, strict=True)
    assert set(threads) == {threading.current_thread()}
    assert list(fractions) == sorted(fractions)
    assert 0.1 < fractions[-1] < 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda pairs: {"pairs": pairs[:9] * 3},
            "needs 10 different names, and has 9",
        ),
        (lambda pairs: {"pairs": [(e, n) for n, e in pairs]}, "native name first"),
        (lambda pairs: {"pairs": pairs, "preset": "good"}, "no preset"),
        (lambda pairs: {"pairs": pairs, "vocabulary": ["דוד"]}, "Armenian"),
    ],
)
def test_bad_input_names_its_cause(seeds, change, cause):
    with pytest.raises(InputError, match=cause):
        train(**change(seeds))


def test_a_project_can_start_from_borrowed_pairs(seeds, unseen):
    model = train([], borrowed=seeds, preset="fast").model
    assert evaluate(model, unseen).top1 >= 0.5
    assert not model.memory.given


def test_own_pairs_outweigh_borrowed_ones(seeds):
    # Western Armenian reads this letter as p, and Eastern as b.
    western = [(native, english.lower().replace("b", "p")) for native, english in seeds[:55]]
    training = train(western, borrowed=seeds[55:], preset="fast")
    assert training.model.correspondences()["բ"][0][0] == "p"
    assert training.held_out == 55
