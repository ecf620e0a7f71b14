"""Putting a question of a given kind to an informant, where the stream would choose for itself."""

import random

from annotator.services.questions import leases, protocol_questions, word_questions

DRAFTERS = {
    "letter": lambda member, rng: protocol_questions.letter(member),
    "local": lambda member, rng: protocol_questions.local_name(member),
    "english": lambda member, rng: protocol_questions.english(member),
    "verify": word_questions.chosen,
    "random": word_questions.drawn,
}


def put(informant, kind):
    member = informant.member
    member.project.refresh_from_db()
    question = DRAFTERS[kind](member, random.Random(member.questions.count()))
    assert leases.take(member, question)
    return question
