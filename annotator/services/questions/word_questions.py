"""Questions about a word of the vocabulary: chosen for what it would teach, or drawn at random."""

import random
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.models import Band, Membership, Origin, Pair, Project, Proposal, Question, State
from annotator.models.pair import ABOUT_THE_WORD, HUMAN, SETTLED
from annotator.models.question import STANDS
from annotator.services.datasets import mined_pairs, test_set
from annotator.services.questions import leases, suggestions, word_pool
from bootstrapping.protocol.letters import Slot
from bootstrapping.protocol.selection import CoverageSampler, VocabularyWord, uncertainty

VERIFY = Question.Kind.VERIFY
# Each question is the best of a fresh handful, which keeps it quick and the questions varied.
SAMPLED, COMMON, SHORTLISTED = 40, 10, 12
HELPERS = 6
# Words are asked about once those above the bar before have run out.
LIKELIHOOD_BARS = (0.9, 0.6, 0.2)
# Coverage is judged against this many of the latest names.
REMEMBERED = 2000
# When every spelling shown was rejected, asking again would show the model's dregs.
NOTHING_FITS = STANDS & Q(outcome=Question.Outcome.NONE_RIGHT)


def chosen(member: Membership, rng: random.Random) -> Question | None:
    project = member.project
    words = _from_queue(member, rng) if project.mining_run_id else []
    if not words and (not project.mining_run_id or project.pairs.count_names() < project.target):
        words = _from_pool(member, rng)
    return _best(project, words, word_pool.of(project))


def built_in(member: Membership, rng: random.Random) -> Question | None:
    """One of the language's own names. Spot checks are never drawn from these."""
    pool = word_pool.local_names(member.project)
    return _best(member.project, _some_open(member, pool, rng), pool)


def _best(project: Project, words: list[VocabularyWord], pool: word_pool.Pool) -> Question | None:
    if not words:
        return None
    sampler, suggester = _syllabus(project, pool), suggestions.newest(project)
    shortlist = sampler.shortlist(words, SHORTLISTED)
    doubts = map(uncertainty, suggester.confidences([word.native for word in shortlist]))
    changes = {word: sampler.worth(word) * next(doubts) for word in shortlist}
    return _question(max(changes, key=changes.__getitem__), suggester)


def drawn(member: Membership, rng: random.Random) -> Question | None:
    """From all the words that no person has checked, confident and bulk-accepted ones too."""
    project = member.project
    suggester = suggestions.in_use(project)
    if suggester.run is None:
        return None
    if pair := _drawn_from_bulk(member, rng):
        # A model that has learnt it repeats the guess that was accepted, so this scores that guess.
        question = _question(VocabularyWord(pair.key, pair.native), suggester)
        question.is_random, question.mined_spelling = True, pair.english
        is_confident = (pair.confidence or 0) >= project.confident_from
        question.band = Band.CONFIDENT if is_confident else Band.UNCERTAIN
        return question
    proposal = (
        _open_proposals(member).order_by("random_key").first() if project.mining_run_id else None
    )
    if proposal:
        word = VocabularyWord(proposal.key, proposal.native)
    elif words := _open(member, _sample(word_pool.of(project).sample, 5 * SAMPLED, rng)):
        word = words[0]
    else:
        return None
    question = _question(word, suggester)
    question.is_random = True
    if proposal:
        question.run_id, question.band = proposal.run_id, mined_pairs.band_of(proposal)
        question.mined_spelling = proposal.english
    return question


def helpers(member: Membership, slot: Slot) -> list[tuple[str, list[str]]]:
    """Words that fill a slot, each with its suggested spellings. The project's own come first."""
    project = member.project
    for source in (word_pool.of, word_pool.local_names, word_pool.foreign_names):
        pool = source(project)
        if words := _open(member, pool.by_slot.get(slot, [])):
            break
    else:
        return []
    natives = [word.native for word in _syllabus(project, pool).shortlist(words, HELPERS)]
    spelt = suggestions.newest(project).spell(natives)
    return [(word, [text for text, _ in some]) for word, some in zip(natives, spelt, strict=True)]


def settled_among(project: Project, keys: Iterable[str]) -> set[str]:
    # The states are sifted here, or SQLite would walk every accepted pair instead of the keys.
    pairs = project.pairs.filter(key__in=keys).values_list("key", "state")
    return {key for key, state in pairs if state in SETTLED}


def _question(word: VocabularyWord, suggester: suggestions.Suggester) -> Question:
    return Question(
        kind=VERIFY,
        subject=word.key,
        text=word.native,
        suggestions=suggester.spell([word.native])[0],
        names_known=suggester.names_known,
    )


def _drawn_from_bulk(member: Membership, rng: random.Random) -> Pair | None:
    """As often as their share of the words. They are the easy ones: the rest would score low."""
    project = member.project
    bulk = project.pairs.filter(state=State.BULK, origin__startswith=Origin.MINED)
    if not bulk.exists():
        return None
    judged = project.pairs.filter(key=OuterRef("key"), state__in=[*HUMAN, *ABOUT_THE_WORD])
    taken = leases.unavailable(member, VERIFY, also=NOTHING_FITS).values("subject")
    bulk = bulk.filter(~Exists(judged)).exclude(key__in=taken)
    bulk = bulk.exclude(key__in=test_set.keys(project)).order_by("key")
    count = bulk.count()
    place = int(rng.random() * (count + mined_pairs.unchecked(project).count()))
    return bulk[place:].first() if place < count else None


def _from_queue(member: Membership, rng: random.Random) -> list[VocabularyWord]:
    """The likeliest names among the uncertain mined pairs: a sample, and the most urgent."""
    for bar in LIKELIHOOD_BARS:
        few = mined_pairs.few_uncertain(member.project, bar)
        if few is None:
            # By the band's name: given its bounds, SQLite sorts it instead of walking an index.
            queue = _open_proposals(member).filter(Q(band=Band.UNCERTAIN), likelihood__gte=bar)
        elif few:
            queue = _open_among(member, Proposal.objects.filter(pk__in=few))
        else:
            continue
        rows = queue.values_list("key", "native", "count")
        if urgent := list(rows.order_by("-priority")[:COMMON]):
            sampled = rows.filter(random_key__gte=rng.random()).order_by("random_key")[:SAMPLED]
            return [VocabularyWord(*row) for row in dict.fromkeys([*sampled, *urgent])]
    return []


def _from_pool(member: Membership, rng: random.Random) -> list[VocabularyWord]:
    """Before the first mining run, or when its queue runs dry too early, any word will do."""
    pool = word_pool.of(member.project)
    if likeliest := _open(member, pool.likeliest):
        return likeliest[:SAMPLED]
    return _some_open(member, pool, rng)


def _some_open(
    member: Membership, pool: word_pool.Pool, rng: random.Random
) -> list[VocabularyWord]:
    common = _sample(pool.commonest[: len(pool.commonest) // 10], COMMON, rng)
    some = _open(member, _sample(pool.sample, SAMPLED, rng) + common)
    return some or _open(member, pool.sample)[:SAMPLED]


def _sample(words: list[VocabularyWord], size: int, rng: random.Random) -> list[VocabularyWord]:
    return rng.sample(words, min(size, len(words)))


def _open(member: Membership, words: list[VocabularyWord]) -> list[VocabularyWord]:
    if not words:
        return []
    project, keys = member.project, [word.key for word in words]
    taken = leases.unavailable(member, VERIFY, also=NOTHING_FITS).filter(subject__in=keys)
    closed = settled_among(project, keys).union(
        taken.values_list("subject", flat=True), test_set.keys(project).filter(key__in=keys)
    )
    return [word for word in dict.fromkeys(words) if word.key not in closed]


def _open_proposals(member: Membership) -> QuerySet[Proposal]:
    return _open_among(member, mined_pairs.unchecked(member.project))


def _open_among(member: Membership, proposals: QuerySet[Proposal]) -> QuerySet[Proposal]:
    taken = leases.unavailable(member, VERIFY, also=NOTHING_FITS).values("subject")
    return proposals.exclude(key__in=taken).exclude(key__in=test_set.keys(member.project))


def _syllabus(project: Project, pool: word_pool.Pool) -> CoverageSampler:
    """Questions that are still open count as asked, or those fetched ahead would be alike."""
    latest = project.pairs.order_by("-changed_at").values_list("key", "state")[:REMEMBERED]
    waiting = project.questions.filter(leases.held(), kind=VERIFY).values_list("subject", flat=True)
    keys = [key for key, state in latest if state in SETTLED]
    return CoverageSampler.of(pool.patterns, list(dict.fromkeys([*keys, *waiting])))
