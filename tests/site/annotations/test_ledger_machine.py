"""Whatever people do, in whatever order, the export holds what a simple model says it must."""

from dataclasses import dataclass, field

from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from annotator.models import Question
from tests.support.cast import as_tsv, work
from tests.support.ledger_model import ABOUT_THE_WORD, ACCEPTED, MARK, Ledger, Said, Swap

SEED = 11
SETTINGS = settings(
    max_examples=8,
    stateful_step_count=40,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

# So few, and so alike, that people often speak of the same pair and swaps merge pairs.
NATIVES, SPELLINGS = ["Բակ", "Պակ", "Բագ"], ["Pag", "Bag"]
SWAPS = [(0, "բպ"), (0, "կգ"), (1, "pb")]
natives, spellings = st.sampled_from(NATIVES), st.sampled_from(SPELLINGS)
types = st.sampled_from(["person", "place"])
speakers, judges = st.sampled_from(["first", "second"]), st.sampled_from(["reviewer", "lead"])
replies = st.sampled_from(
    [
        *({"english": [spelling]} for spelling in SPELLINGS),
        {"english": SPELLINGS},
        {"picked": SPELLINGS[:1]},
        {"outcome": "none-right", "shown": SPELLINGS},
        *({"outcome": outcome} for outcome in (*ABOUT_THE_WORD, "unknown")),
    ]
)
rows = st.tuples(
    natives,
    spellings,
    st.sampled_from(["checked", "unchecked", "rejected"]),
    types | st.just(""),
)
# Which of the things that exist by then: see `pick`.
places = st.integers(0, 11)


def pick(things, place):
    return list(things)[place % len(things)]


@dataclass
class Answer:
    who: str
    question: Question
    reply: dict | None = None
    # The reply that Undo would bring back.
    replaced: dict | None = None
    can_undo: bool = False
    said: list[Said] = field(default_factory=list)


class Site(RuleBasedStateMachine):
    def __init__(self, cast):
        super().__init__()
        self.cast, self.lead, self.project = cast, cast["lead"], cast["lead"].project
        self.model = Ledger()
        self.answers, self.rulings, self.uploads, self.swaps = [], {}, {}, {}
        self.savepoint = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(first=st.lists(st.tuples(speakers, natives, spellings), min_size=2, max_size=4))
    def start(self, first):
        for who, native, spelling in first:
            self.answer(who, native, {"english": [spelling]})

    @invariant()
    def the_exports_hold_what_they_must(self):
        exported = {
            (native, english.replace("(none)", "")): (
                state.replace("typed", "checked"),
                kind,
                bool(gold),
            )
            for native, english, state, _, _, kind, gold in self.lead.export("full")[1:]
        }
        assert exported == self.model.export()
        checked = [list(pair) for pair, row in exported.items() if row[0] == "checked"]
        assert self.lead.export("pairs") == checked

    # Informants

    @rule(who=speakers, native=natives, reply=replies)
    def answer(self, who, native, reply):
        question = self.cast[who].member.questions.create(
            project=self.project,
            kind="verify",
            subject=native.lower(),
            text=native,
            suggestions=[[spelling, 0.4] for spelling in SPELLINGS],
        )
        self.answers.append(Answer(who, question))
        self.send(self.answers[-1], reply)

    @rule(place=places, reply=replies)
    def change(self, place, reply):
        answer = pick(self.answers, place)
        answer.question = self.cast[answer.who].reopen(answer.question)
        self.send(answer, reply)

    @precondition(lambda self: any(answer.can_undo for answer in self.answers))
    @rule(place=places)
    def undo_an_answer(self, place):
        answer = pick([answer for answer in self.answers if answer.can_undo], place)
        informant = self.cast[answer.who]
        informant.client.post(informant.url("undo-answer", answer.question.pk))
        answer.can_undo = False
        self.note(answer, answer.replaced)

    def send(self, answer, reply):
        assert self.cast[answer.who].insist(answer.question, **reply).status_code == 200
        answer.replaced, answer.can_undo = answer.reply, True
        self.note(answer, reply)

    def note(self, answer, reply):
        for said in answer.said:
            said.is_undone = True
        answer.reply, reply = reply, reply or {}
        claims = [(each, "checked") for each in reply.get("english", reply.get("picked", []))]
        claims += [(each, "rejected") for each in reply.get("shown", [])]
        claims += [("", verdict) for verdict in ABOUT_THE_WORD if reply.get("outcome") == verdict]
        for english, verdict in claims:
            said = Said(answer.who, (answer.question.text, english), verdict)
            # A spelling that is given again stays swapped.
            for earlier in answer.said:
                if (earlier.given, earlier.verdict) == (said.given, verdict):
                    said.swaps = earlier.swaps
            answer.said.append(said)
            self.model.said.append(said)

    # Reviewers

    def has_pairs(self):
        return bool(self.model.export())

    @precondition(has_pairs)
    @rule(who=judges, place=places, accepts=st.booleans())
    def rule_on_one(self, who, place, accepts):
        pair, verdict = self.pair(place), "checked" if accepts else "rejected"
        self.post(who, "rule", "human", **{"accept" if accepts else "reject": self.id_of(pair)})
        if self.model.state(pair) != verdict and (pair[1] or not accepts):
            self.ruled([Said(who, pair, verdict)])

    @precondition(has_pairs)
    @rule(who=judges, ticked=st.lists(places, min_size=1, max_size=3), accepts=st.booleans())
    def rule_in_bulk(self, who, ticked, accepts):
        pairs, state = sorted({self.pair(place) for place in ticked}), self.model.state
        ids = [self.id_of(pair) for pair in pairs]
        self.post(who, "rule", "human", bulk="accept" if accepts else "reject", selected=ids)
        if accepts:
            pairs = [p for p in pairs if state((p[0], "")) not in ABOUT_THE_WORD]
            self.ruled([Said(who, pair, "bulk") for pair in pairs if state(pair) == "unchecked"])
        else:
            self.ruled([Said(who, pair, "rejected") for pair in pairs if state(pair) != "rejected"])

    @precondition(has_pairs)
    @rule(who=judges, place=places, native=natives, english=spellings, replaces=st.booleans())
    def correct(self, who, place, native, english, replaces):
        pair = self.pair(place)
        form = {"native": native, "english": english, "replace": replaces}
        self.post(who, "pair", "human", self.id_of(pair), **form)
        gold = (replaces and self.model.is_gold(pair)) or None
        typed = Said(who, (native, english), "checked", self.model.type(pair), gold)
        self.ruled([Said(who, pair, "rejected"), typed] if replaces and pair[1] else [typed])

    @rule(who=judges, place=places, tick=places)
    def settle_a_conflict(self, who, place, tick):
        if not (conflicts := self.cast[who].get("conflicts").context["conflicts"]):
            return
        options = pick(conflicts, place).options
        right, pairs = pick(options, tick), {option.pair for option in options}
        value = f"{right.pair.pk}:{right.reason or ''}"
        self.post(who, "settle", shown=[pair.pk for pair in pairs], right=value)
        verdicts = dict.fromkeys(pairs, "rejected") | {right.pair: right.reason or "checked"}
        self.ruled([Said(who, (p.native, p.english), str(v)) for p, v in verdicts.items()])

    @precondition(has_pairs)
    @rule(who=judges, place=places)
    def turn_gold_on_or_off(self, who, place):
        pair = self.pair(place)
        is_gold = self.model.is_gold(pair)
        self.post(who, "gold", selected=self.id_of(pair), **({"remove": ""} if is_gold else {}))
        if self.model.state(pair) in ACCEPTED:
            self.ruled([Said(who, pair, MARK, gold=not is_gold)])

    @precondition(has_pairs)
    @rule(who=judges, place=places, kind=types)
    def set_a_type(self, who, place, kind):
        pair = self.pair(place)
        self.post(who, "classify", selected=self.id_of(pair), name_type=kind)
        if pair[1] and self.model.type(pair) != kind:
            self.ruled([Said(who, pair, MARK, type=kind)])

    @precondition(lambda self: self.rulings)
    @rule(who=judges, place=places)
    def undo_a_ruling(self, who, place):
        act = pick(self.rulings, place)
        self.post(who, "undo", "human", act)
        for said in self.rulings[act]:
            said.is_undone |= who not in self.model.set_aside

    def ruled(self, rulings):
        if recorded := self.model.rule(rulings):
            self.rulings[self.project.entries.filter(is_ruling=True).latest("pk").act] = recorded

    # The lead

    @rule(which=st.sampled_from(SWAPS), whose=st.none() | speakers)
    def swap_letters(self, which, whose):
        swap, member = Swap(*which), self.cast[whose].member.pk if whose else ""
        side = ["native", "english"][swap.side]
        self.post("lead", "swaps", rules=" = ".join(swap.letters), side=side, member=member)
        if self.model.swap(swap, whose):
            self.swaps[self.project.swaps.latest("pk").pk] = swap

    @precondition(lambda self: self.swaps)
    @rule(place=places)
    def reverse_a_swap(self, place):
        swap = pick(self.swaps, place)
        self.post("lead", "reverse-swap", swap)
        self.model.reverse(self.swaps.pop(swap))

    @rule(who=speakers | judges)
    def set_aside_or_restore(self, who):
        route = "restore-work" if who in self.model.set_aside else "set-aside"
        self.post("lead", route, self.cast[who].member.pk)
        self.model.set_aside ^= {who}

    @precondition(lambda self: "lead" not in self.model.set_aside)
    @rule(file=st.lists(rows, min_size=1, max_size=3))
    def upload(self, file):
        upload = self.lead.upload("pairs", as_tsv([("native", "english", "state", "type"), *file]))
        work()
        self.uploads[upload.pk] = [Said("lead", row[:2], *row[2:]) for row in file]
        self.model.said += self.uploads[upload.pk]

    @precondition(lambda self: self.uploads)
    @rule(place=places)
    def remove_an_upload(self, place):
        upload = pick(self.uploads, place)
        self.post("lead", "remove-upload", upload)
        work()
        for said in self.uploads.pop(upload):
            said.is_undone = True

    def post(self, who, route, *arguments, **data):
        """Without drawing the page that follows, which would take most of the time."""
        person = self.cast[who]
        assert person.client.post(person.url(route, *arguments), data).status_code in (200, 302)
        person.client.cookies.pop("messages", None)

    def pair(self, place):
        return pick(sorted(self.model.export()), place)

    def id_of(self, pair):
        return self.project.pairs.get(native=pair[0], english=pair[1]).pk


def test_the_export_follows_the_model(lead, reviewer, informant, colleague):
    cast = {"lead": lead, "reviewer": reviewer, "first": informant, "second": colleague}
    run_state_machine_as_test(seed(SEED)(lambda: Site(cast)), settings=SETTINGS)
