"""A project that shows the whole loop, from real names in the installed packages."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef

from annotator.models import Membership, Project, Sheet, Upload
from annotator.services.projects import project_setup, sheet_uploads, uploads
from bootstrapping.files.choices import NO_CHOICES
from bootstrapping.files.pairs import PairRow
from bootstrapping.files.reading import Reading
from bootstrapping.protocol.demo import demo
from bootstrapping.text.languages import language

# Most of the words are local, as a lead's are. Given foreign cities alone, a model rightly learns
# that every name is in its English dictionary, and then misspells local ones.
CITIES = 300


def of(user_id: int | None) -> Project | None:
    """The one that they made and still lead, not one that they were invited to."""
    earlier = Membership.objects.filter(project=OuterRef("project"), pk__lt=OuterRef("pk"))
    made = Membership.objects.filter(
        ~Exists(earlier), user=user_id, role=Membership.Role.LEAD, revoked_at=None
    )
    return Project.objects.filter(is_demo=True, pk__in=made.values("project")).first()


def open_for(user: User) -> Project:
    """The user's demo project, made on first asking."""
    if existing := of(user.pk):
        return existing
    material = demo()
    spoken = language(material.language)
    assert spoken is not None
    project = Project(
        name=f"Demo: {spoken.name}",
        language_code=spoken.code,
        language_name=spoken.name,
        script=spoken.script,
        alphabet=list(spoken.alphabet),
        countries=list(spoken.countries),
        licence="CC BY-SA 4.0",
        preset=Project.Preset.FAST,
        is_demo=True,
    )
    lead = project_setup.create(project, user)
    # The words come first, so that the first run already has something to mine.
    words = Reading([*material.vocabulary[:CITIES], *((n, 1) for n in material.people)], [], [])
    uploads.confirm(uploads.preview(lead, Upload.Kind.VOCABULARY, "Demo words", words))
    pairs = Reading([PairRow(native, english) for native, english in material.pairs], [], [])
    uploads.confirm(uploads.preview(lead, Upload.Kind.PAIRS, "Place names from GeoNames", pairs))
    cities = Sheet(author=lead, kind=Sheet.Kind.NATIVE, name="cities.csv", is_shared=True)
    sheet_uploads.add(cities, _table(material.vocabulary[:CITIES]), NO_CHOICES)
    return project


def _table(cities: list[tuple[str, int]]) -> bytes:
    rows = (f"{at:03},{name},{count}\n" for at, (name, count) in enumerate(cities, 1))
    return ("id,name,people in thousands\n" + "".join(rows)).encode()
