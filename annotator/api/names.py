"""Transliterating names and adding pairs, in batches."""

from collections import Counter
from typing import Annotated, Literal

from ninja import Field, Router, Schema
from pydantic import BaseModel

from annotator.api.access import MAX_BATCH, ApiRequest, project_of, require_writer
from annotator.api.errors import FAILURES
from annotator.services.inference import transliteration
from annotator.services.projects import api_pairs
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

MAX_TOP = 10

router = Router(tags=["names"])


class Names(BaseModel, extra="forbid"):
    names: list[Annotated[str, Field(max_length=MAX_NAME_LENGTH)]] = Field(max_length=MAX_BATCH)
    top: int = Field(1, ge=1, le=MAX_TOP, description="The most spellings to give for each name.")
    reverse: bool = Field(False, description="From English into the project's script.")


class Spelling(Schema):
    spelling: str
    confidence: float
    homophones: list[str] | None = Field(
        None, description="Only for Chinese: other spellings with the same sounds and tones."
    )


class Transliteration(Schema):
    name: str
    spellings: list[Spelling] = Field(description="Best first; none for a name in another script.")


class Transliterations(Schema):
    results: list[Transliteration] = Field(description="One for each name, in the same order.")


class NewPair(BaseModel, extra="forbid"):
    native: str
    english: str
    state: Literal["typed", "checked", "unchecked"] = Field(
        "typed", description="Send a program's guesses as unchecked: the others train the model."
    )
    origin: str = "API"
    confidence: float | None = Field(None, ge=0, le=1)
    type: str = Field("", description="The kind of name, such as person or place.")


class NewPairs(BaseModel, extra="forbid"):
    pairs: list[NewPair] = Field(max_length=MAX_BATCH)


class Report(Schema):
    added: int = 0
    unchanged: int = 0
    skipped: int = 0
    rows: list[api_pairs.Outcome] = Field(description="One for each pair, in the same order.")


@router.post("/transliterate", response={200: Transliterations, **FAILURES}, exclude_none=True)
def transliterate(request: ApiRequest, body: Names) -> Transliterations:
    """Spell names with the model in use. The glossary and people's verdicts always hold."""
    names = body.names
    answers = [
        [Spelling(spelling=s, confidence=round(p, 4), homophones=h or None) for s, p, h, _ in some]
        for some in transliteration.spell_all(
            project_of(request), names, body.top, reverse=body.reverse
        )
    ]
    results = [
        Transliteration(name=name, spellings=spellings)
        for name, spellings in zip(names, answers, strict=True)
    ]
    return Transliterations(results=results)


@router.post("/pairs", response={200: Report, **FAILURES})
def add_pairs(request: ApiRequest, body: NewPairs) -> Report:
    """Add pairs in the name of the token's maker. Sending a pair again changes nothing."""
    require_writer(request)
    sent = [
        {field: str(value) for field, value in pair if value is not None} for pair in body.pairs
    ]
    rows = api_pairs.add(request.auth, sent)
    return Report(rows=rows, **Counter(str(row.result) for row in rows))
