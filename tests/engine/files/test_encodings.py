"""Text is Unicode, or in the encoding that the user names. Nothing is guessed."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrapping.errors import InputError
from bootstrapping.files import decoding
from bootstrapping.files.choices import Choices, UnclearError
from bootstrapping.files.decoding import read_lines
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.tagged import read_tagged
from bootstrapping.files.titles import read_titles
from bootstrapping.files.words import read_english_names, read_names, read_vocabulary
from tests.support.strategies import quick

ARABIC = "محمد\tMuhammad\n"


def streamed(data, name, **options):
    return list(read_names(io.BytesIO(data), name, **options))


@pytest.mark.parametrize(
    "read", [read_pairs, read_vocabulary, read_english_names, read_titles, read_tagged, streamed]
)
def test_one_stray_byte_is_refused_with_its_row(read):
    data = ARABIC.encode() * 40 + b"\xe9\n" + ARABIC.encode()
    with pytest.raises(UnclearError, match=r"^names, row 41: this is not UTF-8") as refusal:
        read(data, "names")
    assert refusal.value.choice == "encoding"


def test_a_code_page_is_suggested_but_read_only_when_named():
    data = ARABIC.encode("cp1256")
    with pytest.raises(UnclearError) as refusal:
        read_pairs(data, "names", script="Arab")
    assert refusal.value.examples == ("cp1256",)
    [pair] = read_pairs(data, "names", choices=Choices(encoding="windows-1256")).items
    assert pair.native == "محمد"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_outranks_the_named_encoding(encoding):
    lines, _ = read_lines(ARABIC.encode(encoding), "names", choices=Choices(encoding="cp1256"))
    assert lines == [ARABIC.strip(), ""]


@pytest.mark.parametrize("encoding", ["klingon", "zip", "hex", "a\0"])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="is not an encoding"):
        read_lines(b"a", "names", choices=Choices(encoding=encoding))


def test_colour_codes_are_left_where_they_are():
    assert read_lines(b"\x1b[01mIvan", "names")[0] == ["\x1b[01mIvan"]


@quick
@given(
    st.lists(st.text("aਰ𐐀\u2028\x0c", min_size=1, max_size=5).map("я".__add__), min_size=1),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.integers(4, 9),
)
def test_lines_survive_wherever_a_block_ends(lines, end, encoding, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "_BLOCK", block)
        assert read_lines(end.join(lines).encode(encoding), "names")[0] == lines
