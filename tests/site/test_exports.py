from annotator.services import mined as proposals
from tests.site.cast import as_tsv, states

HEADER = ["native", "english", "state", "origin", "confidence", "type"]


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


def test_the_full_export_imports_again_without_loss(mined, lead, outsider, informant):
    for outcome in ("none-right", "not-a-name", "other-name"):
        informant.answer(informant.ask("verify"), outcome=outcome)
    informant.insist(informant.ask("verify"), english=["King, Jr.", '"Ali', "=Sum"])
    one, two = proposals.unchecked(mined).filter(band="confident")[:2]
    lead.rule("mined", accept=one.pk)
    lead.rule("mined", bulk="accept", selected=[two.pk])
    lead.upload("pairs", as_tsv([HEADER, ("Անի", "Ani", "typed", "a survey", "", "person")]))

    outsider.upload("pairs", lead.get("export-tsv", "full").content)
    assert len(set(states(outsider.project).values())) == 7
    for name in ("full", "pairs", "accepted", "unchecked"):
        assert sorted(outsider.export(name)) == sorted(lead.export(name))


def test_importing_an_export_into_its_own_project_changes_nothing(mined, lead):
    before = sorted(lead.export("full"))
    lead.upload("pairs", lead.get("export-tsv", "full").content)
    assert sorted(lead.export("full")) == before


def test_an_unknown_state_never_passes_for_checked(lead, project):
    lead.upload("pairs", as_tsv([HEADER, ("Անի", "Ani", "guessed", "", "", "")]))
    assert states(project) == {("Անի", "Ani"): "unchecked"}


def test_a_formula_stays_text_in_a_spreadsheet(lead, informant):
    informant.insist(informant.ask(), native="Արամ", english="=Aram()")
    [(_, english)] = lead.export("pairs")
    assert "Aram" in english
    assert not english.startswith("=")


def test_there_is_no_model_to_download_at_first(lead):
    assert "no model yet" in lead.client.get(lead.url("export-model"), follow=True).text
