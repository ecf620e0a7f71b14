"""A Markdown page that travels with an export: what it holds, how it was made, and by whom."""

import re
from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version

from django.db.models import Exists, OuterRef
from django.template.loader import render_to_string
from django.utils import timezone

from annotator.models import Entry, Origin, Project, State, Upload
from annotator.services.datasets import borrowed, word_lists
from annotator.services.training import estimates
from bootstrapping.files.pairs import PairRow
from bootstrapping.text.scripts import script_name

# An import may give each pair an origin of its own.
MAX_ORIGINS = 12
LISTS = (Upload.Kind.VOCABULARY, Upload.Kind.ENGLISH, Upload.Kind.PROMPTS)
ASKED = {
    Origin.LETTER: "a speaker gave a name with a given letter, and its English spelling.",
    Origin.LOCAL: "a speaker gave a local name of a given kind, and its English spelling.",
    Origin.ENGLISH: "a speaker wrote a given English name in their own script.",
    Origin.VERIFICATION: "a speaker judged a model's spellings of a word, or typed another.",
}
METHODS = ASKED | {
    Origin.REVIEW: "a lead or reviewer ruled on the pair, or corrected it.",
    Origin.SHEET: "a spreadsheet of names came with this spelling filled in.",
    Origin.MATCH: "a lead or reviewer confirmed that the name matches this one of an English list.",
    Origin.MINED: "a model proposed the spelling for a word of the vocabulary.",
    Origin.BORROWED: "another project accepted the pair, and nobody has checked it in this one.",
}

_markup = re.compile(r"[\\`*_\[\]<>|#&~]")


def write(project: Project, contents: str, parts: dict[str, list[PairRow]]) -> str:
    from bootstrapping.starter.pairs import CREDIT as STARTER_CREDIT  # loads NumPy

    rows = [row for part in parts.values() for row in part]
    sets = {**parts, "all": rows} if len(parts) > 1 else {"all": rows}
    states = Counter(row.state for row in rows)
    origins = Counter(row.origin or "not stated" for row in rows).most_common(MAX_ORIGINS)
    ways = {row.origin.partition(",")[0] for row in rows}
    facts = {
        "Language": f"{project.language_name} ({project.language_tag})",
        "Script": script_name(project.script),
        "Variety": project.variety,
        "English spelling": project.convention,
        "Licence": project.licence,
        "Exported": f"{timezone.now():%Y-%m-%d}, by Onoma {version('onoma')}",
    }
    context = {
        "name": _literal(project.name),
        "licence": _literal(project.licence),
        "contents": contents,
        "facts": [(label, _literal(fact)) for label, fact in facts.items() if fact],
        "sets": [(name, len(part), _count_names(project, part)) for name, part in sets.items()],
        "is_split": len(parts) > 1,
        "states": [(State(state), count) for state, count in states.most_common()],
        "origins": [(_literal(origin), count) for origin, count in origins],
        "other_origins": len(rows) - sum(count for _, count in origins),
        "methods": [(origin.value, method) for origin, method in METHODS.items() if origin in ways],
        "has_answers": not ways.isdisjoint(ASKED),
        "has_imports": not ways.issubset(METHODS),
        "has_mined": Origin.MINED in ways,
        "project": project,
        "figures": _figures(project),
        **_people(project),
        "lists": _lists(project),
        "starter_credit": STARTER_CREDIT,
        "sources": [
            _literal(f"{source.name} ({source.language_name}, {source.licence})")
            for source in borrowed.sources(project)
        ],
    }
    text = render_to_string("sharing/data_card.md", context)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _count_names(project: Project, rows: Iterable[PairRow]) -> int:
    return len(set(map(project.orthography.key, {row.native for row in rows})))


def _figures(project: Project) -> list[tuple[str, estimates.Proportion]]:
    run = project.model_run
    scored_on = run.get_scored_on_display() if run else ""
    figures = {
        f"First spelling right, cross-validated on {scored_on}": estimates.cross_validated(run),
        "First spelling right, on random words put to speakers": estimates.accuracy(project),
        "Confident mined pairs right, on random words put to speakers": estimates.precision(
            project
        ),
    }
    return [(label, share) for label, share in figures.items() if share]


def _people(project: Project) -> dict[str, object]:
    """Only those who asked for it are named, and only they have their dialect shown."""
    said = Entry.objects.filter(author=OuterRef("pk"), pair__isnull=False, undone_by=None)
    counting = Exists(said.filter(undoes=None))
    members = list(project.members.filter(counting, set_aside_at=None).order_by("name"))
    credited = [
        _literal(f"{member.name} ({member.dialect})" if member.dialect else member.name)
        for member in members
        if member.wants_credit
    ]
    return {"credited": credited, "unnamed": len(members) - len(credited)}


def _lists(project: Project) -> list[str]:
    from bootstrapping.dictionary.built_in import built_in_lists  # loads NumPy

    uploaded = word_lists.confirmed(project, *LISTS).only("project", "kind", "name", "taken")
    return [f"Built-in {each.name}: {each.credit}" for each in built_in_lists()] + [
        f"{upload.get_kind_display()}: {_literal(upload.name)}, {upload.taken:,} entries, "
        "uploaded to the project"
        for upload in uploaded
    ]


def _literal(text: str) -> str:
    """Users' text stays text: no link, picture, heading or table cell of its own."""
    return _markup.sub(r"\\\g<0>", " ".join(text.split()))
