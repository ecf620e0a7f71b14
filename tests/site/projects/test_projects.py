import pytest
from django.urls import reverse
from django.utils import timezone

from annotator.models import Project
from annotator.services.questions import suggestions
from tests.support.cast import Informant, as_tsv, states, work

NEW = reverse("new-project")
BY_HAND = {
    "name": "Mountain names",
    "language_name": "Svan",
    "alphabet": "ა ბ გ",
    "convention": "As English writes it",
    "licence": "CC0 1.0",
    "target": 100,
}


def test_choosing_a_language_proposes_its_alphabet(lead):
    page = lead.client.get(NEW, {"language": "he"}).text
    assert "א ב ג" in page
    assert "John rather than Jon" in page


def test_any_language_can_be_described_by_hand(lead):
    lead.client.post(NEW, BY_HAND)
    project = Project.objects.get(name="Mountain names")
    assert (project.script, project.letters) == ("Geor", ["ა", "ბ", "გ"])
    assert project.members.get().role == "lead"
    assert project.prompts.count() > project.target


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"alphabet": ""}, "Type the language’s letters"),
        ({"alphabet": "1 2 3"}, "Type the language’s letters"),
        ({"script": "Hebr"}, "not in the Hebrew script"),
        ({"countries": "Georgia"}, "two letters"),
        ({"target": 0}, "greater than or equal to 10"),
    ],
)
def test_a_faulty_description_is_explained(lead, change, message):
    assert message in lead.client.post(NEW, BY_HAND | change).text
    assert Project.objects.count() == 1


def test_a_new_alphabet_decides_which_names_are_the_same(make_lead):
    lead = make_lead("persian", "fa")
    lead.save_settings(alphabet="ع ل ی")
    lead.upload("pairs", as_tsv([("علي", "Ali"), ("علی", "Ali")]))
    assert lead.project.pairs.count_names() == 1
    lead.save_settings(alphabet="ع ل ی ي")
    assert states(lead.project) == {("علي", "Ali"): "typed", ("علی", "Ali"): "typed"}
    lead.save_settings(alphabet="ع ل ی")
    assert lead.project.pairs.count_names() == 1


def test_a_project_is_named_after_its_language_unless_it_is_given_a_name(lead):
    lead.client.post(NEW, BY_HAND | {"name": ""})
    assert Project.objects.latest("pk").name == "Svan names"


def test_the_form_names_scripts_and_marks_what_is_optional(lead):
    page = lead.client.get(NEW)
    assert '<option value="Armn">Armenian</option>' in page.text
    optional = {field.name for field in page.context["form"] if "(optional)" in field.label}
    assert optional == {"name", "language_code", "script", "countries", "variety"}


@pytest.mark.parametrize("kind", ["pairs", "vocabulary", "test"])
def test_the_script_cannot_change_under_the_names(lead, project, kind):
    upload = lead.upload(kind, as_tsv([("Արամ", 3 if kind == "vocabulary" else "Aram")]))
    for script in ("Geor", ""):
        assert "names such as Արամ" in lead.save_settings(script=script, alphabet="ა ბ").text
    project.refresh_from_db()
    assert (project.script, project.alphabet[0]) == ("Armn", "ա")
    lead.post("remove-upload", upload.pk)
    assert "are saved" in lead.save_settings(script="Geor", alphabet="ა ბ").text


def test_the_script_can_change_to_one_that_reads_the_names(make_lead):
    lead = make_lead("chinese", "zh")
    lead.upload("pairs", as_tsv([("北京", "Beijing")]))
    assert "are saved" in lead.save_settings(script="Hant").text


def test_the_bands_cannot_cross(lead):
    response = lead.save_constraints(confident_from=20, uncertain_from=60)
    assert "cannot be above the confident band" in response.text


def test_what_a_lead_types_stays_text(lead):
    lead.save_settings(name="<b>x</b>", language_name="<i>{licence}</i>")
    informant = Informant.invited_by(lead, "<script>")
    for page in (lead.get("overview").text, lead.get("people").text, informant.page().text):
        assert not any(tag in page for tag in ("<b>", "<i>", "<script>"))


def test_the_demo_is_made_once_and_queues_its_run(lead):
    first, second = (lead.client.post(reverse("demo")).url for _ in range(2))
    demo = Project.objects.get(is_demo=True)
    assert first == second == demo.get_absolute_url()
    assert demo.pairs.count_names() >= 100
    assert demo.jobs.filter(kind="bootstrap", state="queued").exists()
    assert demo.sheets.exclude(confirmed_at=None).get().rows == 300


def test_the_demo_spells_local_names_plainly_and_foreign_ones_as_they_sound(lead):
    lead.client.post(reverse("demo"))
    work()
    demo = Project.objects.get(is_demo=True)
    suggester = suggestions.in_use(demo)
    spelt = suggester.spell(["Արամ", "Հակոբ", "Լուսինե", "Լոնդոն"], 1)
    assert [some[0][0] for some in spelt] == ["Aram", "Hakob", "Lusine", "London"]
    [[(michael, _)]] = suggester.spell(["Michael"], 1, reverse=True)
    assert michael in ("Մայքլ", "Միքայել", "Միքաել", "Միխայել", "Միխաել")


@pytest.mark.parametrize("is_revoked", [False, True])
def test_a_guest_of_someone_elses_demo_gets_their_own(lead, outsider, is_revoked):
    Project.objects.filter(pk=outsider.project.pk).update(is_demo=True)
    outsider.project.members.create(
        user=lead.member.user, role="lead", revoked_at=timezone.now() if is_revoked else None
    )
    assert "Open the demo project" in lead.client.get("/").text
    opened = lead.client.post(reverse("demo"), follow=True).context["project"]
    assert (opened.is_demo, opened == outsider.project) == (True, False)
