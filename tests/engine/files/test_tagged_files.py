import pytest

from bootstrapping import InputError
from bootstrapping.files.tagged import read_tagged

CONLLU = """\
# text = Արամը Վանում է
1\tԱրամը\tԱրամ\tPROPN\t_\tNameType=Giv|Case=Nom\t2\tnsubj\t_\t_
2-3\tՎանումէ\t_\t_\t_\t_\t_\t_\t_\t_
2\tՎանում\tՎան\tPROPN\t_\tCase=Loc|NameType=Geo\t0\troot\t_\t_
3\tէ\tեմ\tAUX\t_\t_\t2\tcop\t_\t_
"""


def test_conllu_gives_morphology_and_proper_nouns():
    (sentence,) = read_tagged(CONLLU.encode(), "a.conllu")
    assert sentence.words == ["Արամը", "Վանում", "է"]
    assert sentence.morphology == [
        "PROPN|Case=Nom|NameType=Giv",
        "PROPN|Case=Loc|NameType=Geo",
        "AUX",
    ]
    assert sentence.entities == ["B-PER", "B-LOC", "O"]


@pytest.mark.parametrize(
    "conll",
    [
        "Արամ\tB-PER\nԽան\tI-PER\n#\tO\nՎան\tB-LOC\n",
        "-DOCSTART- -X- O\n\nԱրամ NNP I-PER\r\nԽան NNP I-PER\r\n# X O\r\nՎան NNP I-LOC",
        "# id = 1\n1\tԱրամ\tB-PER\n2\tԽան\tE-PER\n3\t#\tO\n4\tՎան\tS-LOC\n\n\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_style_of_conll_reads_the_same(conll, encoding):
    (sentence,) = read_tagged(conll.encode(encoding), "a.conll")
    assert sentence.words == ["Արամ", "Խան", "#", "Վան"]
    assert sentence.entities == ["B-PER", "I-PER", "O", "B-LOC"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("# only this\n", "no tagged words"),
        ("Արամ\tB-PER\nԽան\n", "row 2: expected a word and its tag"),
        ("Արամ\tB-PER\nԽան\tperson\n", "row 2: “person” is no entity tag"),
        ("Արամ B-PER\nՆոր Վան B-LOC\n", "row 2: 3 columns"),
        (CONLLU.replace("\tcop", ""), "row 5: 9 columns"),
        (CONLLU.replace("Case=Loc", "Loc"), "row 4: .* is not features"),
        (CONLLU + CONLLU, "row 7: word 1 follows word 3"),
        ("Aram\tB-PER\n", "Latin script, not Armenian"),
    ],
)
def test_a_malformed_file_names_its_row_and_cause(content, message):
    with pytest.raises(InputError, match=f"^tags.*{message}"):
        read_tagged(content.encode(), "tags", script="Armn")
