import io
import uuid
import zipfile

import pytest
from django.utils import timezone

from annotator.models import Entry
from annotator.services.annotations import ledger
from bootstrapping.files.formats import FORMATS
from tests.support.cast import as_tsv, states

HEADER = ["native", "english", "state", "origin", "confidence", "type", "gold"]


def download(lead, **options):
    return lead.get("export-download", **{"selection": "pairs", "format": "tsv"} | options)


def test_the_default_export_holds_human_pairs_alone(mined, lead, armenian):
    assert sorted(map(tuple, lead.export("pairs"))) == sorted(armenian.pairs)
    assert "armenian-names-pairs.tsv" in lead.get("export-tsv", "pairs")["Content-Disposition"]


def test_unchecked_pairs_are_labelled(mined, lead):
    header, *rows = lead.export("unchecked")
    assert header == HEADER
    assert {row[2] for row in rows} == {"unchecked"}
    assert {row[3] for row in rows} == {"mined, confident", "mined, uncertain"}
    assert all(0 < float(row[4]) <= 1 for row in rows)
    assert len(rows) == lead.get("export").context["sizes"]["unchecked"]


@pytest.mark.parametrize("ending", ["tsv", "jsonl", "xlsx"])
def test_the_full_export_imports_again_without_loss(lead, outsider, ending):
    said = [
        ("Անի", "Ani", "typed", "a survey", "", "person", "yes"),
        ("Անի", "Any", "rejected", "verification", "", ""),
        ("Քինգ", "King, Jr.", "checked", "review", "0.5", ""),
        ("Ալի", '"""Ali"', "bulk", "mined", "0.125", ""),
        ("Սում", "=Sum", "disputed", "verification", "", ""),
        ("Տիգրան", "Tigran", "unchecked", "mined, confident", "0.9", ""),
        ("գիրք", "(none)", "not-a-name", "verification", "", ""),
        ("Վրաստան", "(none)", "other-name", "verification", "", ""),
    ]
    lead.upload("pairs", as_tsv([HEADER, *said]))

    outsider.upload("pairs", download(lead, selection="full", format=ending).content)
    assert len(set(states(outsider.project).values())) == 8
    assert outsider.marks() == {("Անի", "Ani"): ("person", "yes")}
    for name in ("full", "pairs", "accepted", "unchecked"):
        assert sorted(outsider.export(name)) == sorted(lead.export(name))


def test_mined_pairs_are_labelled_in_every_format(mined, lead, outsider):
    for ending in FORMATS:
        data = download(lead, selection="unchecked", format=ending).content
        upload = outsider.upload("pairs", data)
        assert set(states(outsider.project).values()) == {"unchecked"}
        assert sorted(outsider.export("unchecked")) == sorted(lead.export("unchecked")), ending
        assert upload.taken == len(states(outsider.project))


def test_splits_come_zipped_with_their_card(seeded, lead, armenian):
    archive = zipfile.ZipFile(io.BytesIO(download(lead, split="on", test=20).content))
    files = {name.split("/")[1]: archive.read(name).decode() for name in archive.namelist()}
    card = files.pop("README.md")
    assert list(files) == ["train.tsv", "dev.tsv", "test.tsv"]
    rows = [tuple(line.split("\t")) for text in files.values() for line in text.splitlines()]
    assert sorted(rows) == sorted(armenian.pairs)
    in_test = len(files["test.tsv"].splitlines())
    assert in_test == round(len(rows) / 5)
    assert f"| test | {in_test} |" in card


def test_splits_keep_the_projects_test_set_out_of_train_and_dev(seeded, lead, armenian):
    held_out = armenian.pairs[:30]
    overlapping = (f"{held_out[0][0]} Քսիֆոն", f"{held_out[0][1]} Xiphon")
    lead.upload("test", as_tsv(held_out))
    lead.upload("pairs", as_tsv([overlapping]))
    archive = zipfile.ZipFile(io.BytesIO(download(lead, split="on").content))
    files = {name.split("/")[1]: archive.read(name).decode() for name in archive.namelist()}
    assert "do not train or tune on them" in files.pop("README.md")
    sets = {name: {tuple(line.split("\t")) for line in t.splitlines()} for name, t in files.items()}
    assert sets["test.tsv"] >= set(held_out)
    assert overlapping in sets["overlap.tsv"]
    assert set().union(*sets.values()) == {*armenian.pairs, overlapping}


def test_a_name_that_starts_like_a_comment_comes_back(lead, outsider, informant):
    informant.tell("# Մարիա", "Maria")
    informant.tell("Անի", "Ani")
    outsider.upload("pairs", "# Անուններ, 2024\n".encode() + download(lead).content)
    assert sorted(outsider.export("pairs")) == [["# Մարիա", "Maria"], ["Անի", "Ani"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"selection": "full", "format": "xml"}, "rejected pairs cannot go in"),
        ({"split": "on"}, "would be empty"),
        ({"split": "on", "test": 90}, "less than or equal to 40"),
        ({"format": "pdf"}, "valid choice"),
    ],
)
def test_an_export_that_cannot_be_made_says_why(lead, options, cause):
    response = download(lead, **options)
    assert response.status_code == 400
    assert cause in response.text


def test_the_card_names_only_those_who_chose_credit_and_whose_work_counts(mined, lead):
    for name, fields, native in [
        ("Speaker [1](x)", {"wants_credit": True, "dialect": "Lori"}, "Անի"),
        ("Speaker 2", {"dialect": "Artsakh"}, "Անի"),
        ("Speaker 3", {"wants_credit": True, "set_aside_at": timezone.now()}, "Անի"),
        ("Speaker 4", {"wants_credit": True}, ""),
    ]:
        member = mined.members.create(name=name, role="informant", **fields)
        entry = Entry(verdict="typed" if native else "skipped", native=native, english="Ani")
        ledger.record(member, uuid.uuid4(), [entry])
    card = download(lead, selection="full", card=1).text
    assert "- Speaker \\[1\\](x) (Lori)\n" in card
    assert card.count("Speaker") == 1
    assert "Artsakh" not in card
    assert "2 more people contributed" in card
    for expected in ("CC BY 4.0", "wordfreq", "GeoNames", "Words to mine: vocabulary", "Upadhyay"):
        assert expected in card
    assert f"| all | {len(lead.export('full')) - 1} |" in card


def test_an_export_costs_a_fixed_number_of_queries(mined, lead, django_assert_max_num_queries):
    with django_assert_max_num_queries(14):
        assert download(lead, selection="full", split="on").status_code == 200


def test_importing_an_export_into_its_own_project_changes_nothing(mined, lead):
    before = sorted(lead.export("full"))
    lead.upload("pairs", lead.get("export-tsv", "full").content)
    assert sorted(lead.export("full")) == before


def test_an_unknown_state_never_passes_for_checked(lead, project):
    lead.upload("pairs", as_tsv([HEADER, ("Անի", "Ani", "guessed", "", "", "")]))
    assert states(project) == {("Անի", "Ani"): "unchecked"}


def test_a_formula_stays_text_in_a_spreadsheet(lead):
    lead.upload("pairs", as_tsv([("Արամ", "=Aram()")]))
    [(_, english)] = lead.export("pairs")
    assert "Aram" in english
    assert not english.startswith("=")


def test_there_is_no_model_to_download_at_first(lead):
    assert "no model yet" in lead.client.get(lead.url("export-model"), follow=True).text


def test_bulk_accepted_pairs_come_back_as_that(lead, outsider):
    lead.upload("pairs", as_tsv([HEADER, ("Անի", "Ani", "bulk", "mined", "", "")]))
    outsider.upload("pairs", download(lead, selection="accepted").content)
    assert states(outsider.project) == {("Անի", "Ani"): "bulk"}
