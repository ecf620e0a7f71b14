"""A project's survey: made when its word lists change, and matched anew as its pairs grow."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import bootstrapping
from annotator.models import Project, RankingFile, SurveyFile, TextFile, Upload
from annotator.services.datasets import word_lists
from annotator.services.jobs.job_queue import Claim
from bootstrapping.files.decoding import read_lines
from bootstrapping.runtime.progress import Listener

if TYPE_CHECKING:
    from bootstrapping.names import Corpus, Survey

# Matching every word is slow, and a model of only a few more pairs would match them alike.
REMATCH_AFTER_GROWTH = 1.5


class Surveyed(NamedTuple):
    survey: Survey
    sifted: list[int]  # the uploads that hold ordinary words too
    model: Callable[[], bootstrapping.Model]  # trains one, if that has not been done


def keep_text(upload: Upload, data: bytes) -> None:
    TextFile.objects.create(upload=upload, compressed=zlib.compress(data, level=1))


def forget(project: Project) -> None:
    """For when a list is removed: none of its words or sentences may be shown again."""
    SurveyFile.objects.filter(project=project).delete()
    RankingFile.objects.filter(project=project).delete()


def up_to_date(
    claim: Claim, pairs: int, train: Callable[[], bootstrapping.Model], progress: Listener
) -> Surveyed | None:
    """None if there are no words."""
    from bootstrapping import names  # loads NumPy

    project, train = claim.job.project, cache(train)
    uploads = list(word_lists.confirmed(project, Upload.Kind.VOCABULARY).defer("packed_items"))
    if not uploads:
        forget(project)
        return None
    sources = [[u.pk for u in uploads], project.script, project.language_code, project.alphabet]
    stored = SurveyFile.objects.filter(project=project).first()
    if stored and stored.sources == sources:
        survey, sifted = names.Survey.from_bytes(bytes(stored.data)), stored.sifted
        if pairs < REMATCH_AFTER_GROWTH * stored.pairs:
            return Surveyed(survey, sifted, train)
        survey = survey.rematched(train(), progress)
    else:
        model = train()
        mixed = [upload for upload in uploads if not _lists_names(upload, model)]
        # Beside a text, a list of names has no contexts, and would only blur the text's.
        survey = names.survey(_corpus(project, mixed or uploads), model, progress=progress)
        sifted = [upload.pk for upload in mixed]
    data = survey.to_bytes()
    with claim.holding():
        SurveyFile(project.pk, sources=sources, sifted=sifted, pairs=pairs, data=data).save()
    return Surveyed(survey, sifted, train)


def _lists_names(upload: Upload, model: bootstrapping.Model) -> bool:
    from bootstrapping import names

    is_text = TextFile.objects.filter(upload=upload).exists()
    return not is_text and names.is_list_of_names(upload.items(), model)


def _corpus(project: Project, uploads: Sequence[Upload]) -> Corpus:
    from bootstrapping import names

    files = list(TextFile.objects.filter(upload__in=uploads).order_by("pk"))
    lines = chain.from_iterable(
        read_lines(zlib.decompress(file.compressed), "The text", project.script)[0]
        for file in files
    )
    return names.Corpus(word_lists.merged(uploads), names.Text.of_lines(lines) if files else None)
