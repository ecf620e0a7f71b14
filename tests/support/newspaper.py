"""A made-up Armenian newspaper: real city names in sentences written for these tests."""

import random
from dataclasses import dataclass

from bootstrapping.names import Sentence
from bootstrapping.protocol.demo import demo

_PEOPLE = "Արամ Դավիթ Մարտին Ռոբերտ Տիգրան Վիկտոր Սամվել Գրիգոր Արթուր Ալբերտ Սուրեն Լևոն"
PEOPLE = _PEOPLE.split()
# P is a person, C a city, N a noun and V a verb; what follows the letter is an ending.
PATTERNS = (
    "երեկ պարոն P P V նոր N",
    "մենք ապրում ենք Cում և V Nը",
    "այսօր Cի Nը մեծ է",
    "գնացքը եկավ Cից և V Nում",
    "նա V այդ Nի Nը",
    "մեր C քաղաքը ունի հին N",
    "բոլորը V մի N և Nից V",
)
_TAGS = {"P": "PROPN", "C": "PROPN", "N": "NOUN", "V": "VERB"}
_CASES = {"ում": "|Case=Loc", "ի": "|Case=Gen", "ից": "|Case=Abl", "ը": "|Definite=Def", "": ""}


@dataclass
class Paper:
    pairs: list[tuple[str, str]]
    cities: list[str]  # none is among the pairs
    nouns: list[str]
    sentences: list[Sentence]

    @property
    def seeds(self):
        return [native for native, _ in self.pairs]

    @property
    def text(self):
        return "\n".join(" ".join(s.words[:-1]) + s.words[-1] for s in self.sentences)

    def is_name(self, word):
        return word.title().startswith((*self.cities, *PEOPLE, *self.seeds))


def _sentence(chance, words):
    rows = []
    for slot in chance.choice(PATTERNS).split():
        kind, ending = slot[0], slot[1:]
        if kind not in words:
            rows.append((slot, "O", "X"))
            continue
        person = "I-PER" if rows[-1][1] == "B-PER" else "B-PER"
        entity = {"P": person, "C": "B-LOC"}.get(kind, "O")
        rows.append((chance.choice(words[kind]) + ending, entity, _TAGS[kind] + _CASES[ending]))
    rows[0] = (rows[0][0].title(), *rows[0][1:])
    return Sentence(*map(list, zip(*rows, ("։", "O", "PUNCT"), strict=True)))


def newspaper():
    chance, names = random.Random(0), demo()

    def invented(count, ending):
        shape = ("ծճձղխցչպկտ", "աեոը", "ղռնծճ", "աեո", "ծճձղխցչք")
        return sorted({"".join(map(chance.choice, shape)) + ending for _ in range(count)})

    def inflects(name):
        return len(name) > 4 and name[-1] not in "աեէըիոօւ"

    cities = [name for name, _ in names.vocabulary if inflects(name)][:40]
    given = [name for name, _ in names.pairs if inflects(name)][:15]
    words = {"P": PEOPLE, "C": cities + given, "N": invented(500, ""), "V": invented(300, "եց")}
    return Paper(names.pairs, cities, words["N"], [_sentence(chance, words) for _ in range(1200)])
