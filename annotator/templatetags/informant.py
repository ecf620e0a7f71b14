"""For the informant's templates."""

from collections.abc import Mapping

from django import template
from django.http import HttpRequest

from annotator.models import Membership

register = template.Library()


@register.filter
def sentence(say: Mapping[str, str], key: str) -> str:
    return say[key]


@register.filter
def warning(say: Mapping[str, str], code: str) -> str:
    return say[f"warning_{code}"]


@register.filter
def topic(say: Mapping[str, str], name: str) -> str:
    return say[f"topic_{name}"]


@register.simple_tag
def deleted_members(request: HttpRequest) -> list[int]:
    """Of those whose links this browser has opened. The revoked may come back, and are not."""
    links = (key.removeprefix("link-") for key, _ in request.session.items())
    admitted = {int(link) for link in links if link.isdigit()}
    left = Membership.objects.filter(pk__in=admitted).values_list("pk", flat=True)
    return sorted(admitted.difference(left))
