"""What the Latin alphabet itself says about spelling, whatever the other script is."""

from functools import cache

from bootstrapping.symbols.batches import LETTERS

VOWELS = "aeiou"
GLIDES = "hwy"
MAX_CHUNK = 4
MAX_GAP = 3

# Ways to write the sound of the first entry of each line, the likelier first.
_ALIKE = """
    b p v bh w
    c k s ts ch z
    ch c tch cz tsch sh j t ci
    d t dh th dt
    f ph v pf p gh
    g gh gu k j c h
    h kh ch j g gh
    j g dj z ge gi y dg zh ch
    k c ck ch q qu kh g x
    kh ch h k j x g
    l r lh le
    m n mb
    n m ng gn nh
    ng n m gn
    p b ph f
    q k c qu g ch
    r l rh rz
    s c z sh sz x th sc ts
    sh sch ch s sz si ti c x
    t th d dt te
    th t s d dh
    ts z tz c s cz zz
    v w b f u
    w v u wh o ou
    x sh s ch ks c h
    y i j e ie
    z s tz ts j x th
    zh j z g ch rz
    a e o ah u ai au ae
    e a i ae ai ei ay ey eh ea ie o
    i y e ie j ea ei ey
    o u au a ou ow oh eau oe
    u ou o oo w eu ue ew v
"""
_ALTERNATIVES = {line.split()[0]: line.split()[1:] for line in _ALIKE.strip().splitlines()}
_GAP_VOWELS = "aa ee oo ou ie ei ai au ea ia ue oe eu ay ey er"


@cache
def alternatives(chunk: str) -> dict[str, float]:
    """Other ways to write a chunk, as shares that add up to one."""
    shares: dict[str, float] = {}

    def offer(other: str, weight: float) -> None:
        if other != chunk and len(other) <= MAX_CHUNK:
            shares[other] = shares.get(other, 0.0) + weight

    for rank, other in enumerate(_ALTERNATIVES.get(chunk, ())):
        offer(other, 1 / (rank + 1.5))
    if len(chunk) == 1:
        offer(chunk * 2, 0.3 if chunk in VOWELS else 0.8)
    elif chunk not in _ALTERNATIVES:
        for position, letter in enumerate(chunk):
            before, after = chunk[:position], chunk[position + 1 :]
            offer(before + after, 0.6)
            for rank, other in enumerate(_ALTERNATIVES.get(letter, ())[:2]):
                offer(before + other + after, 0.3 / (rank + 1))
    if not chunk:
        for vowel in VOWELS + "hy":
            offer(vowel, 1.0)
    offer("", 0.3)
    total = sum(shares.values())
    return {other: weight / total for other, weight in shares.items()}


@cache
def expected_chunks(romanised: str) -> dict[str, float]:
    """How a letter with this romanisation may be written, before any example is seen."""
    romanised = romanised[:MAX_CHUNK]
    return {romanised: 0.6} | {c: 0.4 * share for c, share in alternatives(romanised).items()}


@cache
def expected_gaps() -> dict[str, float]:
    weights = dict.fromkeys(LETTERS, 0.1) | dict.fromkeys(_GAP_VOWELS.split(), 0.15)
    weights |= dict.fromkeys(VOWELS, 2.0) | {"h": 0.8, "y": 0.4, "": 15.0}
    total = sum(weights.values())
    return {chunk: weight / total for chunk, weight in weights.items()}


@cache
def kinship(one: str, other: str) -> float:
    """How alike two romanisations sound: about 0.4 for the same, and 0 for the unrelated."""
    if not one or not other:  # a letter without a sound may well carry a vowel
        return 0.06 if (one + other)[:1] in VOWELS else 0.0
    ways = expected_chunks(other)
    shared = sum(p * ways.get(chunk, 0) for chunk, p in expected_chunks(one).items() if chunk)
    return shared + 0.06 * (one[0] == other[0]) + 0.01 * (one[0] in VOWELS and other[0] in VOWELS)


SHAPES = ("", "C", "CC", "doubled C", "V", "VV", "doubled V", "CV", "VC")


@cache
def shape(chunk: str, vowels: str) -> int:
    """A chunk's place in SHAPES. What is learnt about a shape holds for every letter."""
    ends = chunk if len(chunk) < 2 else chunk[0] + chunk[-1]
    pattern = "".join("V" if letter in vowels else "C" for letter in ends)
    doubled = len(chunk) > 1 and chunk[0] == chunk[1]
    return SHAPES.index(f"doubled {pattern[0]}" if doubled else pattern)
