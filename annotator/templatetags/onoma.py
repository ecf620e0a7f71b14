"""Available in every template."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from annotator import navigation
from annotator.models import Project
from annotator.services.quality.dashboard import Dashboard
from bootstrapping.protocol.letters import letter_label
from bootstrapping.text.units import romanise, unit_label, units

register = template.Library()
register.filter("letter_label", letter_label)


@register.filter
def native(text: str, project: Project) -> SafeString:
    """Native text, isolated so that it cannot reorder what stands around it."""
    return format_html(
        '<bdi lang="{}" dir="{}">{}</bdi>', project.language_tag, project.direction, text
    )


@register.simple_tag(name="navigation")
def navigation_of(request: HttpRequest, project: Project) -> navigation.Navigation:
    return navigation.at(request.path, project.pk, is_lead=getattr(request, "is_lead", False))


@register.filter
def accuracy(project: Project) -> str:
    """The figure that the overview leads with, for every page that gives just one."""
    scores = Dashboard(project).scores
    return percent(scores[0].share.value) if scores else ""


@register.filter
def sounds(text: str, project: Project) -> str:
    """A rough reading, letter by letter, for a lead who cannot read the script."""
    # Scripts that run right to left write vowels with letters that a romaniser drops or takes
    # for consonants. What the model has learnt of each letter reads far better.
    run = project.model_run if project.direction == "rtl" else None
    learnt = run.correspondences if run else {}

    def read(unit: str) -> str:
        chunks = learnt.get(unit_label(unit))
        return str(chunks[0][0]) if chunks else romanise(unit)

    words = project.orthography.key(text).split()
    return " ".join("".join(map(read, units(word))) for word in words).strip()


@register.filter
def points(fraction: float) -> str:
    return f"{100 * fraction:.0f}"


@register.filter
def percent(fraction: float | None) -> str:
    return "" if fraction is None else f"{fraction:.0%}"


@register.filter
def ago(moment: datetime) -> str:
    is_recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if is_recent else f"{timesince(moment, depth=1)} ago"


@register.filter
def outcome(say: Mapping[str, str], value: str) -> str:
    """The words for a Question.Outcome."""
    return say["outcome_" + value.replace("-", "_")]


@register.filter
def flag_labels(flags: str) -> list[str]:
    return [code.replace("_", " ") for code in flags.split()]
