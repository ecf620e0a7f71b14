"""What must be true of the database, whatever has happened."""

from collections import defaultdict
from collections.abc import Sequence

from tests.support.campaign.installation import Installation
from tests.support.campaign.people import Informant

# In one statement, so that it sees one moment.
HALF_WRITTEN = """
    SELECT r.id FROM annotator_project p
    JOIN annotator_run r ON r.id IN (p.mining_run_id, p.model_run_id)
    WHERE r.published_at IS NULL
    OR NOT EXISTS (SELECT 1 FROM annotator_modelfile WHERE run_id = r.id)
    OR r.id = p.mining_run_id
        AND r.words != (SELECT count(*) FROM annotator_proposal WHERE run_id = r.id)
"""
PUBLISHED_TWICE = """
    SELECT job_id FROM annotator_run WHERE published_at IS NOT NULL
    GROUP BY job_id HAVING count(*) > 1
"""
ILL_ENDED = """
    SELECT id FROM annotator_job
    WHERE state = 'failed' AND (message = '' OR message LIKE 'Unexpected%')
    OR state NOT IN ('done', 'failed')
"""
ANSWERS = """
    SELECT coalesce(q.corrects_id, q.id), q.outcome, e.native, e.english, p.state
    FROM annotator_entry e JOIN annotator_question q ON q.id = e.question_id
    LEFT JOIN annotator_pair p ON p.id = e.pair_id
"""


def lost_and_doubled(site: Installation, informants: Sequence[Informant]) -> tuple[int, int]:
    """Each of their answers makes exactly one entry, and an accepted pair if it gives a name."""
    stored = defaultdict(list)
    for question, *entry in site.query(ANSWERS):
        stored[question].append(entry)
    confirmed = {q: said for i in informants for q, said in i.record.confirmed.items()}
    lost = sum(not any(_holds(said, *e) for e in stored[q]) for q, said in confirmed.items())
    return lost, sum(len(entries) > 1 for entries in stored.values())


def _holds(said: dict[str, str], outcome: str, native: str, english: str, state: str) -> bool:
    return (
        outcome == said["outcome"]
        and native == said.get("native", native)
        and english == said.get("english", said.get("picked", english))
        and (outcome != "answered" or state in ("typed", "checked"))
    )
