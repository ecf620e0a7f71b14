"""From English into the project's script: training, trying, prompts and sentences."""

import threading
from functools import cache

import pytest

import bootstrapping
from annotator.models import Job, ReverseModel
from annotator.services.datasets import verdicts
from annotator.services.inference import served_models
from annotator.services.jobs import job_queue
from annotator.services.questions import suggestions
from annotator.services.text import recogniser
from annotator.services.training import reverse_dictionary
from bootstrapping.protocol.demo import demo
from bootstrapping.tagging import recognisers
from bootstrapping.text.scripts import in_script
from bootstrapping.training.leakage import lexicon_for
from bootstrapping.whole_names.seeds import Seeds
from tests.site.api.test_api import Program, failure, reject
from tests.support.asking import put
from tests.support.cast import Informant, as_tsv, states, work
from tests.support.english_tagger import tagger


@cache
def reverse_file():
    return bootstrapping.train(demo().pairs, reverse=True, preset="fast").model.to_bytes()


@pytest.fixture
def both(mined):
    """Tests share the one real training behind its reverse model."""
    ReverseModel.objects.create(file=mined.model_run.file, data=reverse_file())
    return mined


@pytest.fixture
def recognising(tmp_path, monkeypatch):
    tagger().save(tmp_path / "tagger.onoma")
    monkeypatch.setenv("ONOMA_RECOGNISER", str(tmp_path / "tagger.onoma"))


def retrain(project):
    project.jobs.filter(state="queued").delete()
    job_queue.request(project, Job.Kind.QUICK)
    work()
    project.refresh_from_db()


def test_a_run_trains_both_directions_without_the_test_set_and_keeps_one(lead, project, armenian):
    assert "no model from English yet" in lead.get("try", name="Aram").text
    lead.upload("vocabulary", as_tsv(armenian.vocabulary))
    lead.upload("pairs", as_tsv([*armenian.pairs[:30], ("Զզզ", "Aram"), ("Ֆֆֆ", "Anna")]))
    lead.upload("test", as_tsv([("Ֆֆֆ", "Anna")]))
    retrain(project)
    retrain(project)
    assert ReverseModel.objects.get().file_id == project.model_run_id
    stored = served_models.in_use(project, reverse=True)
    for model in (stored, bootstrapping.Model.from_bytes(lead.get("export-reverse-model").content)):
        assert model.transliterate("Aram")[0].spelling == "Զզզ"
        assert model.transliterate("Anna")[0].spelling != "Ֆֆֆ"


def test_a_failure_of_the_reverse_side_does_not_lose_the_run(lead, project, armenian, monkeypatch):
    real = bootstrapping.train

    def train(pairs, reverse=False, **options):
        if reverse:
            raise MemoryError("out of memory")
        return real(pairs, **options)

    monkeypatch.setattr(bootstrapping, "train", train)
    lead.upload("pairs", as_tsv(armenian.pairs[:15]))
    retrain(project)
    assert lead.get("try", name="Արամ").context["attempt"].answers
    assert (
        "could not be trained. Unexpected error: MemoryError" in lead.get("try", name="Aram").text
    )


def test_asked_words_stay_in_the_dictionary_only_as_often_as_other_names(lead, informant, armenian):
    def left(words):
        seeds = Seeds.of(verdicts.accepted(lead.project), reverse=True, dictionary=2 * unasked)
        [packed] = lexicon_for(seeds, reverse_dictionary.of(lead.project)).lists
        alphabet = seeds.direction.alphabet
        listed = set(packed.unpack(alphabet)[0].tolist())
        return sum(alphabet.spell(alphabet.fold(word)).encode() in listed for word in words)

    asked = [native for native, _ in armenian.pairs[:20]]
    unasked = [word for word, _ in armenian.vocabulary[:50]]
    lead.upload("vocabulary", as_tsv([word] for word in asked + unasked))
    for native, english in armenian.pairs[:20]:
        informant.tell(native, english)
    lead.upload("pairs", as_tsv(armenian.pairs[20:60]))
    assert (left(asked) <= 2, left(unasked)) == (True, 50)
    lead.upload("vocabulary", as_tsv([native] for native, _ in armenian.pairs[20:60]))
    assert left(asked) >= 18


def test_an_unpublished_reverse_model_is_not_used(both):
    both.runs.update(published_at=None)
    assert suggestions.for_prompt(both, "Aram") == []


def test_an_english_name_is_spelt_natively_and_verdicts_count_at_once(both, lead):
    page = lead.get("try", name="Tigran")
    best = page.context["attempt"].answers[0].text
    assert in_script(best, "Armn")
    assert lead.get("explain", name="Tigran", spelling=best, reverse="").context["words"]
    reject(lead.member, best, "Tigran")
    lead.upload("pairs", as_tsv([("Տիկրան", "Tigran")]))
    program = Program(lead)
    reply = program.post("transliterate", names=["Tigran", "Տիգրան"], top=9, reverse=True).json()
    english, armenian = ([s["spelling"] for s in r["spellings"]] for r in reply["results"])
    assert (english[0], best in english, armenian) == ("Տիկրան", False, [])
    assert bootstrapping.Model.from_bytes(program.get("export/model", reverse=1).content).is_reverse
    assert failure(program.get("export/model", revers=1)) == (422, "invalid_request")


def test_a_prompts_suggestion_is_one_tap_and_recorded_as_picked(both, informant):
    question = put(informant, "english")
    first, second = question.offered[:2]
    assert f'name="picked" value="{first}"' in informant.page().text
    assert "does not belong" in informant.answer(question, picked="Զզզ").text
    for _ in range(2):
        informant.insist(question, picked=first, native=["", second])
    assert list(question.entries.order_by("pk").values_list("native", "english", "manner")) == [
        (first, question.text, "picked"),
        (second, question.text, "typed"),
    ]
    draft = informant.client.get(informant.url("change", question.pk)).context["card"].draft
    assert (draft.picked, draft.natives) == ([first], [second])
    informant.answer(informant.reopen(question), picked=second)
    assert [states(both)[word, question.text] for word in (first, second)] == [
        "withdrawn",
        "checked",
    ]


def test_one_prompt_in_25_hides_its_suggestions(both, informant):
    asked = [put(informant, "english") for _ in range(suggestions.HIDDEN_EVERY)]
    [hidden] = [question for question in asked if not question.offered]
    assert "does not belong" in informant.answer(hidden, picked=hidden.spellings[0]).text
    assert hidden.spellings[0] not in informant.answer(hidden).text


def test_sentences_use_the_glossary_and_the_latest_pairs(both, lead, recognising):
    lead.post("new-term", native="Վրաստան", english="Georgia")
    lead.upload("pairs", as_tsv([("Արամ", "Aram")]))
    text = "Aram is going to Georgia with Anna. <b>😀"
    page = lead.post("sentences", text=text)
    assert "Վրաստան" in page.text
    assert "<b>😀" not in page.text
    program = Program(lead)
    [result] = program.post("sentences", texts=[text]).json()["results"]
    assert result["rewritten"].startswith("Արամ is going to Վրաստան with Ա")
    assert [(n["start"], n["type"], *n["spellings"][0]["sources"]) for n in result["names"]] == [
        (0, "person", "checked"),
        (17, "place", "glossary"),
        (30, "person", "model"),
    ]
    assert failure(program.post("sentences", texts=["a" * 6000] * 2)) == (422, "invalid_request")
    assert "the limit is 10,000" in lead.post("sentences", text="a" * 10_001).text


def test_a_request_does_not_wait_for_a_slow_recogniser(both, lead, recognising, monkeypatch):
    downloaded, loads = threading.Event(), []

    def load(source, script):
        loads.append(downloaded.wait(30))
        return tagger()

    monkeypatch.setattr(recognisers, "load_recogniser", load)
    monkeypatch.setattr(recogniser, "PATIENCE_SECONDS", 0.01)
    assert "still being loaded" in lead.post("sentences", text="Aram met Anna").text
    downloaded.set()
    recogniser.for_english().join()
    assert "names found" in lead.post("sentences", text="Aram met Anna").text
    assert loads == [True]


def test_only_the_log_tells_why_a_recogniser_failed(both, lead, tmp_path, monkeypatch):
    monkeypatch.setenv("ONOMA_RECOGNISER", str(tmp_path / "missing"))
    page = lead.post("sentences", text="Aram met Anna").text
    assert "could not be loaded" in page
    assert str(tmp_path) not in page


def test_homophones_are_grouped_in_review(make_lead):
    lead = make_lead("chinese", "zh")
    names = [("丽莎", "Lisa"), ("卡特", "Carter"), ("里萨", "Lisa"), ("利沙", "Lisa")]
    lead.upload("pairs", as_tsv(names))
    page = lead.get("review", "human", sort="native")
    assert [
        (r.native, [h.native for h in same], more) for r, same, more in page.context["rows"]
    ] == [
        ("丽莎", ["利沙"], False),
        ("利沙", ["丽莎"], True),
        ("卡特", [], False),
        ("里萨", [], False),
    ]
    pair = lead.project.pairs.get(native="丽莎")
    assert "利沙" in lead.get("pair", "human", pair.pk).text

    for native in ("玛丽", "马利", "梅里"):
        informant = Informant.invited_by(lead, native)
        asked = {"project": lead.project, "kind": "english", "subject": "Mary", "text": "Mary"}
        informant.insist(informant.member.questions.create(**asked), native=native)
    [(_, groups)] = lead.get("conflicts").context["grouped"]
    assert [[option.pair.native for option in group] for group in groups] == [
        ["玛丽", "马利"],
        ["梅里"],
    ]
