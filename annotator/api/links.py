"""Linking mentions to the project's English titles."""

from typing import Annotated

from ninja import Field, Router, Schema
from pydantic import BaseModel

from annotator.api.access import MAX_BATCH, ApiRequest, project_of
from annotator.api.errors import FAILURES
from annotator.services.text import linking, marking
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

MAX_TOP = 100

router = Router(tags=["names"])


class Mentions(BaseModel, extra="forbid"):
    mentions: list[Annotated[str, Field(max_length=MAX_NAME_LENGTH)]] = Field(max_length=MAX_BATCH)
    top: int = Field(linking.TOP, ge=1, le=MAX_TOP, description="The most titles for each mention.")


class Candidate(Schema):
    title: str
    score: float = Field(description="1 for an exact match. Otherwise the chance that it is meant.")


class Linked(Schema):
    mention: str
    titles: list[Candidate] = Field(description="Best first.")


class Links(Schema):
    results: list[Linked] = Field(description="One for each mention, in the same order.")


@router.post("/link", response={200: Links, **FAILURES})
def link(request: ApiRequest, body: Mentions) -> Links:
    """Find the titles that mentions may refer to, among those that a lead has uploaded."""
    found = marking.link(project_of(request), body.mentions, body.top)
    results = [
        Linked(mention=mention, titles=[Candidate(title=t, score=round(s, 4)) for t, s in links])
        for mention, links in zip(body.mentions, found, strict=True)
    ]
    return Links(results=results)
