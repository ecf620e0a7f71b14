from functools import lru_cache

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse

from annotator.models.membership import Membership
from bootstrapping.text import scripts
from bootstrapping.text.orthography import KEY_RULES, Orthography

DEFAULT_CONVENTION = "Write the name as English writes it: John rather than Jon."
FRACTION = [MinValueValidator(0.0), MaxValueValidator(1.0)]

# Kept, since each works out its letters when it is first used.
_orthography = lru_cache(maxsize=64)(Orthography)


class Project(models.Model):
    """The names of one language, in one variety and spelling convention."""

    class Preset(models.TextChoices):
        BEST = "best", "Best: most accurate, in minutes"
        FAST = "fast", "Fast: nearly as good, in seconds"
        PAPER = "paper", "Paper: the published method"

    name = models.CharField(max_length=100)
    language_code = models.CharField(max_length=35, blank=True)
    language_name = models.CharField(max_length=100)
    script = models.CharField(max_length=4)
    alphabet = models.JSONField(default=list, blank=True)
    countries = models.JSONField(default=list, blank=True)
    variety = models.CharField(max_length=100, blank=True)
    convention = models.CharField(max_length=300, default=DEFAULT_CONVENTION)
    licence = models.CharField(max_length=100, default="CC BY 4.0")
    target = models.PositiveIntegerField(
        default=500, validators=[MinValueValidator(10), MaxValueValidator(10_000)]
    )
    preset = models.CharField(max_length=10, choices=Preset, default=Preset.BEST)
    confident_from = models.FloatField(default=0.5, validators=FRACTION)
    uncertain_from = models.FloatField(default=0.1, validators=FRACTION)
    # The other constraints of mining. Left empty, they are the preset's.
    length_ratio = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(0.05), MaxValueValidator(5.0)]
    )
    min_length = models.PositiveIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(20)]
    )
    rounds = models.PositiveIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(10)]
    )
    # The shares of questions that go to a second person, and whose answer is already known.
    double_share = models.FloatField(default=0.1, validators=FRACTION)
    gold_share = models.FloatField(default=0.05, validators=FRACTION)
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    # Publishing a run means pointing these at it.
    model_run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")
    mining_run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")
    # Set by restoring a model: later runs then leave `model_run` alone.
    is_model_pinned = models.BooleanField(default=False)
    changes_since_bootstrap = models.PositiveIntegerField(default=0)

    # The version of the rules that made its match keys. See services/projects/project_setup.py.
    key_rules = models.PositiveSmallIntegerField(default=KEY_RULES)

    # Derived, and kept here so that a question costs no scan. See services/datasets/coverage.py.
    letters = models.JSONField(default=list)
    # Those to ask for, in order. Null in a project of an earlier release, until it is refreshed.
    slots = models.JSONField(null=True)
    filled_slots = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.pk])

    @property
    def orthography(self) -> Orthography:
        language = self.language_code
        if self.script in ("Hans", "Hant") and self.script not in language:
            first, *rest = (language or "zh").split("-")
            language = "-".join([first, self.script, *rest])
        return _orthography(language, tuple(self.alphabet))

    @property
    def direction(self) -> str:
        return scripts.direction(self.script)

    @property
    def language_tag(self) -> str:
        """For `lang` attributes, from which browsers choose a font."""
        return self.language_code.replace("_", "-") or f"und-{self.script}"


class Prompt(models.Model):
    """An English name whose native spelling is to be asked for. Asked in the order of their ids."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="prompts")
    english = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.english


class IssuedLink(models.Model):
    """Outlives a personal link, so that its holder is told of its end in the project's words."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="issued_links")
    token_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"link to project {self.project_id}"


@receiver(post_save, sender=Membership)
def _record_link(instance: Membership, raw: bool, **_: object) -> None:
    if instance.token_hash and not raw:
        defaults = {"project_id": instance.project_id}
        IssuedLink.objects.get_or_create(token_hash=instance.token_hash, defaults=defaults)
