"""The names of English sentences, in the project's script."""

from typing import Literal

from ninja import Field, Router, Schema
from pydantic import BaseModel, field_validator

from annotator.api.access import MAX_BATCH, ApiRequest, project_of
from annotator.api.errors import FAILURES
from annotator.api.names import MAX_TOP
from annotator.services.text import sentences
from annotator.services.text.sentences import MAX_CHARACTERS
from bootstrapping.text.entity_types import OTHER, TYPES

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
    sources: list[Literal["glossary", "checked", "model"]] = Field(
        description="Several where the name was put together from parts."
    )

    @field_validator("confidence")
    @classmethod
    def rounded(cls, confidence: float) -> float:
        return round(confidence, 4)


class FoundName(Schema):
    text: str
    start: int = Field(description="In Unicode code points, from 0.")
    stop: int = Field(description="Just past its last character.")
    type: str = Field(json_schema_extra={"enum": [*TYPES, OTHER]})
    spellings: list[SourcedSpelling] = Field(description="Best first.")


class Rendering(Schema):
    text: str
    rewritten: str = Field(description="With each name in its best spelling.")
    names: list[FoundName]


class Renderings(Schema):
    results: list[Rendering] = Field(description="One for each text, in the same order.")


@router.post("/sentences", response={200: Renderings, **FAILURES})
def spell_sentences(request: ApiRequest, body: Texts) -> dict[str, object]:
    """Find the names in English texts. The glossary and checked pairs come before the model."""
    return {"results": sentences.render(project_of(request), body.texts, body.top)}
