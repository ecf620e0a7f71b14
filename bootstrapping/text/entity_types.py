"""What a name is the name of."""

PERSON, PLACE, ORGANISATION = TYPES = ("person", "place", "organisation")
OTHER = "other"

_BY_TAG = {
    **dict.fromkeys(("PER", "PERSON"), PERSON),
    **dict.fromkeys(("LOC", "LOCATION", "GPE", "FAC"), PLACE),
    **dict.fromkeys(("ORG", "ORGANIZATION", "ORGANISATION"), ORGANISATION),
}


def type_of_tag(tag: str, otherwise: str | None = None) -> str:
    """From the tag that a corpus or a recogniser uses."""
    return _BY_TAG.get(tag.upper(), otherwise or tag.lower())
