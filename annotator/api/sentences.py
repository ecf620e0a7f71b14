"""The names of texts: English ones in the project's script, and native ones in English."""

from typing import TYPE_CHECKING, Literal

from ninja import Field, Router, Schema
from pydantic import BaseModel, field_validator

from annotator.api.access import MAX_BATCH, ApiRequest, project_of
from annotator.api.errors import FAILURES, Refusal
from annotator.api.links import Candidate
from annotator.api.names import MAX_TOP
from annotator.services.text import marking, sentences
from annotator.services.text.sentences import MAX_CHARACTERS
from bootstrapping.text.entity_types import OTHER, TYPES

if TYPE_CHECKING:
    from bootstrapping import names

MAX_TITLES = 20
OTHER_READING = "Without the glossary, where a person's name was found in it."

router = Router(tags=["names"])


class Texts(BaseModel, extra="forbid"):
    texts: list[str] = Field(
        max_length=MAX_BATCH, description=f"In English; {MAX_CHARACTERS:,} characters in all."
    )
    top: int = Field(1, ge=1, le=MAX_TOP, description="The most spellings to give for each name.")

    @field_validator("texts")
    @classmethod
    def is_short_enough(cls, texts: list[str]) -> list[str]:
        if (length := sum(map(len, texts))) > MAX_CHARACTERS:
            raise ValueError(
                f"they have {length:,} characters, and the limit is {MAX_CHARACTERS:,}"
            )
        return texts


class SourcedSpelling(Schema):
    spelling: str
    confidence: float
    sources: list[Literal["glossary", "checked", "gazetteer", "model"]] = Field(
        description="Several where the name was put together from parts."
    )

    @field_validator("confidence")
    @classmethod
    def rounded(cls, confidence: float) -> float:
        return round(confidence, 4)


class Stretch(Schema):
    text: str
    start: int = Field(description="In Unicode code points, from 0.")
    stop: int = Field(description="Just past its last character.")
    type: str = Field(json_schema_extra={"enum": [*TYPES, OTHER]})


class FoundName(Stretch):
    spellings: list[SourcedSpelling] = Field(description="Best first.")
    other_reading: SourcedSpelling | None = Field(description=OTHER_READING)


class Rendering(Schema):
    text: str
    rewritten: str = Field(description="With each name in its best spelling.")
    names: list[FoundName]


class Renderings(Schema):
    results: list[Rendering] = Field(description="One for each text, in the same order.")


class NativeTexts(BaseModel, extra="forbid"):
    texts: list[str] = Field(
        max_length=MAX_BATCH,
        description=f"In the project's language; {marking.MAX_CHARACTERS:,} characters in all.",
    )
    titles: int = Field(0, ge=0, le=MAX_TITLES, description="The most titles to link each name to.")


class MarkedName(Stretch, SourcedSpelling):
    base: str = Field(description="Without its prefixes and endings. This is what is spelt.")
    other_reading: SourcedSpelling | None = Field(description=OTHER_READING)
    titles: list[Candidate] = Field(description="Best first.")


class MarkedText(Schema):
    names: list[MarkedName]


class MarkedTexts(Schema):
    results: list[MarkedText] = Field(description="One for each text, in the same order.")


@router.post("/mark", response={200: MarkedTexts, **FAILURES})
def mark(request: ApiRequest, body: NativeTexts) -> dict[str, object]:
    """Find the names in native texts, spell them in English, and link them to titles."""
    project = project_of(request)
    if (length := sum(map(len, body.texts))) > (limit := marking.most_characters(project)):
        raise Refusal(422, f"texts: they have {length:,} characters, and the limit is {limit:,}.")

    def fields(name: "names.MarkedName") -> dict[str, object]:
        titles = [Candidate(title=title, score=round(score, 4)) for title, score in name.titles]
        return name._asdict() | {"titles": titles}

    found = marking.mark(project, body.texts, body.titles)
    return {"results": [{"names": list(map(fields, some))} for some in found]}


@router.post("/sentences", response={200: Renderings, **FAILURES})
def spell_sentences(request: ApiRequest, body: Texts) -> dict[str, object]:
    """Find the names in English texts. The glossary and checked pairs come before the model."""
    return {"results": sentences.render(project_of(request), body.texts, body.top)}
