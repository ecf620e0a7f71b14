from itertools import islice
from statistics import mean

import pytest

from bootstrapping import InputError
from bootstrapping.files.corpus import read_corpus
from bootstrapping.names import Corpus, Ranking, Survey, names_to_mine, rank, survey
from tests.support.newspaper import PEOPLE


def share_of_names(paper, ranking, asked=40):
    return mean(paper.is_name(entry.word) for entry in islice(ranking.queue(), asked))


def test_names_come_first_with_a_sentence(paper, surveyed):
    ranking = rank(surveyed, paper.seeds)
    assert share_of_names(paper, ranking) == 1
    lines = set(paper.text.splitlines())
    assert all(e.word in e.sentence and e.sentence in lines for e in islice(ranking.queue(), 40))


def test_contexts_find_names_without_capitals(paper, model):
    corpus, _ = read_corpus(paper.text.lower().encode(), "small.txt")
    assert share_of_names(paper, rank(survey(corpus, model), paper.seeds)) > 0.85


def test_a_bare_frequency_list_is_ranked_too(paper, model, surveyed):
    counts = [(key, 5 * int(n)) for key, n in zip(surveyed.keys, surveyed.counts, strict=True)]
    ranking = rank(survey(Corpus(counts), model), paper.seeds)
    assert not ranking.lists_names
    assert share_of_names(paper, ranking, 30) > 0.7
    assert len(ranking.to_mine()) < len(counts) / 4


def test_a_name_is_asked_once_whatever_its_endings(paper, surveyed):
    ranking = rank(surveyed, paper.seeds)
    bare = [city for city in paper.cities if city in surveyed.words]
    folded = [ranking.find(city + end).base == city for city in bare for end in ("ի", "ում", "ից")]
    assert mean(folded) > 0.9
    asked = [entry.word for entry in ranking.queue()]
    assert mean(sum(word.startswith(city) for word in asked) == 1 for city in paper.cities) > 0.8
    assert not set(asked) & {seed + end for seed in paper.seeds for end in ("", "ում")}


def test_a_country_is_known_and_so_is_not_asked_about(paper, model):
    text = "\n".join(paper.text.splitlines()[:200]) + "\nՆա ապրում է Հայաստանում։"
    ranking = rank(survey(read_corpus(text.encode(), "paper.txt")[0], model), [])
    assert ranking.find("Հայաստանում").likelihood > 0.9
    assert "Հայաստանում" not in ranking.to_mine()


def test_verdicts_stand_and_teach_their_like(paper, surveyed):
    refused, alike = PEOPLE[:8], PEOPLE[8:]
    before = rank(surveyed, paper.seeds)
    after = rank(surveyed, paper.seeds, dict.fromkeys(refused, False) | {paper.cities[0]: True})
    assert {after.find(word).likelihood for word in refused} == {0}
    assert not set(refused) & {*after.to_mine(), *(entry.word for entry in after.queue())}
    assert all(after.find(w).likelihood < before.find(w).likelihood - 0.1 for w in alike)


def test_types_are_suggested_and_learnt(paper, surveyed):
    ranking = rank(surveyed, paper.seeds)
    assert mean(ranking.find(name).type == "person" for name in PEOPLE) > 0.8
    assert mean(ranking.find(city + "ի").type == "place" for city in paper.cities) > 0.8
    taught = rank(surveyed, paper.seeds, types=dict.fromkeys(PEOPLE[:9], "organisation"))
    assert taught.find(PEOPLE[0]).type == "organisation"
    with pytest.raises(InputError, match="no type “ship”"):
        rank(surveyed, paper.seeds, types={"Արամ": "ship"})


@pytest.mark.parametrize("count", [1, 50])
def test_a_list_of_names_is_mined_whole(paper, model, count):
    names = [*paper.cities, "Մարի", "Մարիա", "Ծղկճտ"]
    corpus = Corpus([(name, count) for name in names])
    assert sorted(names_to_mine(corpus, paper.pairs)) == sorted(names)
    assert sorted(rank(survey(corpus, model), paper.seeds).to_mine()) == sorted(names)


def test_stored_surveys_and_rankings_lose_nothing(paper, model, surveyed):
    ranking = rank(surveyed, paper.seeds)
    restored = Survey.from_bytes(surveyed.to_bytes()).rematched(model)
    assert list(rank(restored, paper.seeds)) == list(ranking)
    assert list(Ranking.from_bytes(ranking.to_bytes()).queue()) == list(ranking.queue())


@pytest.mark.parametrize("content", ["Արամ", "Արամ\t7\nՎան\t3", "նա եկավ տուն և գնաց քնելու"])
def test_a_tiny_vocabulary_is_ranked(model, content):
    ranking = rank(survey(read_corpus(content.encode(), "tiny")[0], model), [])
    assert {entry.word for entry in ranking} == {word for word in content.split() if word.isalpha()}
    assert all(0 <= entry.likelihood <= 1 for entry in ranking)


def test_progress_rises_and_can_stop_the_work(paper, model):
    told = []

    def listener(stage, fraction):
        told.append(fraction)
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey(read_corpus(paper.text.encode(), "paper.txt")[0], model, progress=listener)
    assert told == sorted(told)
