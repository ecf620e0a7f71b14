"""Sequences that look like a letter on screen, and the letter that the typist meant.

Most are from Unicode's DoNotEmit.txt, for the scripts in use today. No normal form merges them.
"""

import re
import unicodedata

# Each line has pairs of "typed=meant", as code points.
_TABLE = """
    0905+0946=0904 0905+093e=0906 0909+0941=090a 090f+0945=090d 090f+0946=090e 090f+0947=0910
    0905+0949=0911 0906+0945=0911 0905+094a=0912 0906+0946=0912 0905+094b=0913 0906+0947=0913
    0905+094c=0914 0906+0948=0914 0905+0945=0972 0930+094d+0907=0908
    093e+0945=0949 093e+0946=094a 093e+0947=094b 093e+0948=094c 0947+093e=094b 0948+093e=094c
    0985+09be=0986 098b+09c3=09e0 098c+09e2=09e1 09a4+09cd+200d=09ce
    0a05+0a3e=0a06 0a72+0a3f=0a07 0a72+0a40=0a08 0a73+0a41=0a09 0a73+0a42=0a0a 0a72+0a47=0a0f
    0a05+0a48=0a10 0a73+0a4b=0a13 0a05+0a4c=0a14
    0a85+0abe=0a86 0a85+0ac5=0a8d 0a85+0ac7=0a8f 0a85+0ac8=0a90 0a85+0ac9=0a91 0a85+0acb=0a93
    0a85+0acc=0a94 0a86+0ac5=0a93 0a86+0ac7=0a93 0a86+0ac8=0a94
    0ac5+0abe=0ac9 0abe+0ac5=0ac9 0abe+0ac7=0acb 0abe+0ac8=0acc
    0b05+0b3e=0b06 0b0f+0b57=0b10 0b13+0b57=0b14
    0b85+0bc2=0b86 0bb6+0bcd+0bb0+0bc0=0bb8+0bcd+0bb0+0bc0
    0c12+0c55=0c13 0c12+0c4c=0c14 0c3f+0c55=0c40 0c46+0c55=0c47 0c4a+0c55=0c4b
    0c89+0cbe=0c8a 0c92+0ccc=0c94 0c8b+0cbe=0ce0
    0d07+0d57=0d08 0d09+0d57=0d0a 0d0e+0d46=0d10 0d12+0d3e=0d13 0d12+0d57=0d14 0d46+0d46=0d48
    0d23+0d4d+200d=0d7a 0d28+0d4d+200d=0d7b 0d30+0d4d+200d=0d7c 0d32+0d4d+200d=0d7d
    0d33+0d4d+200d=0d7e 0d15+0d4d+200d=0d7f
    0d85+0dcf=0d86 0d85+0dd0=0d87 0d85+0dd1=0d88 0d8b+0ddf=0d8c 0d8d+0dd8=0d8e 0d8f+0ddf=0d90
    0d91+0dca=0d92 0d91+0dd9=0d93 0d94+0ddf=0d96 0dd9+0dd9=0ddb
    0e4d+0e32=0e33 0e40+0e40=0e41 0ecd+0eb2=0eb3 0ec0+0ec0=0ec1
    0f77=0fb2+0f71+0f80 0f79=0fb3+0f71+0f80
    1025+102e=1026 17a3=17a2 17a4=17a2+17b6 17c1+17b6=17c4 17c1+17b8=17be
    0649+0654=0626 0673=0627+065f 0675=0674+0627 0676=0674+0648 0677=0674+06c7 0678=0674+0649
"""


def _text(code_points: str) -> str:
    return "".join(chr(int(code, 16)) for code in code_points.split("+"))


_MEANT = {_text(a): _text(b) for a, b in (entry.split("=") for entry in _TABLE.split())}
_KANA = "ぁ-ゖァ-ヺ"
_RULES = [
    (re.compile("|".join(_MEANT)), lambda typed: _MEANT[typed[0]]),
    # A Devanagari half consonant with the stem of ा looks like the whole consonant.
    (re.compile("\u094d\u200d?\u093e"), lambda _: ""),
    # The ring of Thai ำ and Lao ຳ, typed before the tone mark.
    (re.compile("\u0e4d([\u0e48-\u0e4b])\u0e32"), lambda typed: typed[1] + "\u0e33"),
    (re.compile("\u0ecd([\u0ec8-\u0ecb])\u0eb2"), lambda typed: typed[1] + "\u0eb3"),
    # ゛ and ゜ as characters of their own.
    (re.compile(f"(?<=[{_KANA}])[\u309b\u309c]"), lambda typed: chr(ord(typed[0]) - 2)),
    # A dash for the long vowel ー. After ン or ッ there is no vowel, so there it is a hyphen.
    (re.compile(f"(?<=[{_KANA}])(?<![ンッんっ])[-‐-―−－─](?![0-9A-Za-z])"), lambda _: "ー"),
]
_suspect = re.compile("[\u0649-\u0678\u0900-\u1025\u17a3-\u17c1\u3041-\u30fa]")
_any_rule = re.compile("|".join(pattern.pattern for pattern, _ in _RULES))


def without_lookalikes(text: str) -> str:
    """Of a text in NFC."""
    while _suspect.search(text) and _any_rule.search(text):
        for pattern, meant in _RULES:
            text = pattern.sub(meant, text)
        text = unicodedata.normalize("NFC", text)
    return text
