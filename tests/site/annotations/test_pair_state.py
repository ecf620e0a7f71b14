import pytest

from annotator.models import Entry
from annotator.services.annotations.pair_state import decide

AUTHORS = {"a": 1, "b": 2, "reviewer": 3}


@pytest.mark.parametrize(
    ("history", "state"),
    [
        ("", "withdrawn"),
        ("a:typed a:rejected", "rejected"),
        ("a:rejected a:checked", "checked"),
        ("a:checked b:rejected", "disputed"),
        ("a:checked b:rejected reviewer:checked", "checked"),
        ("reviewer:rejected a:typed", "rejected"),
        ("a:typed reviewer:rejected reviewer:undo", "typed"),
        ("a:typed a:undo", "withdrawn"),
        ("a:unchecked reviewer:bulk", "bulk"),
        ("reviewer:bulk a:checked", "checked"),
        ("a:typed reviewer:bulk", "typed"),
        ("a:checked b:rejected reviewer:bulk", "bulk"),
        ("a:typed reviewer:rejected reviewer:bulk", "bulk"),
        ("a:typed a:unchecked", "typed"),
        ("a:rejected a:unchecked", "rejected"),
    ],
)
def test_a_pairs_state_follows_from_its_entries(history, state):
    entries = []
    for number, said in enumerate(history.split(), 1):
        author, verdict = said.split(":")
        entries.append(
            Entry(
                pk=number,
                author_id=AUTHORS[author],
                verdict=verdict,
                is_ruling=author == "reviewer",
                undoes_id=number - 1 if verdict == "undo" else None,
            )
        )
    assert decide(entries)[0] == state
