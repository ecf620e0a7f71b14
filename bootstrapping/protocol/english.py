"""The second task of the protocol: English names for the informant to write in their script."""

import random
import statistics
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from bootstrapping.protocol.known_names import local_places, people, world_places
from bootstrapping.text.english import as_name, fold_english

# ^ and $ are the edges of a word.
_LETTER_GROUPS = (
    "ch sh th ph gh kh zh wh ck qu ng sch tch dg ce ci ge gi ll ss tt rr nn "
    "ai ay au aw ea ee ei ey eu ew ia ie oa oi oy oo ou ow ue ui ^wr ^kn e$ y$ son$"
)
_TO_COVER = (
    *string.ascii_lowercase,
    *(f"^{letter}" for letter in string.ascii_lowercase),
    *_LETTER_GROUPS.split(),
)
# The next prompt comes from this many of the best-known names not yet asked.
_CHOICES = 60

# A lead who lists more names than this has not chosen them one by one.
_HAND_PICKED = 5000
# Names are about as common in these languages as in English; ordinary English words are not.
_OTHER_LANGUAGES = ("de", "it", "sv")
_NAME_FREQUENCY_RATIO = (0.35, 8.0)
_RARE = 3e-6


def english_prompts(
    countries: Sequence[str],
    lead_names: Sequence[tuple[str, int]] = (),
    count: int = 1500,
    seed: int = 0,
) -> list[str]:
    """Local and foreign names in turn, ordered so that English spelling is covered early."""
    local = [*islice(_names_among(lead_names), count), *local_places(countries)[:count]]
    pools = [local, people(), local, world_places()]
    shuffle = random.Random(seed)
    covered: Counter[str] = Counter()
    prompts: dict[str, str] = {}
    groups = {name: _groups_in(name) for pool in pools for name in pool}
    for pool in cycle(pools):
        if len(prompts) >= count or not any(pools):
            break
        if not pool:
            continue
        gains = [
            sum(0.25 ** covered[group] for group in groups[name]) + shuffle.random() / 2
            for name in pool[:_CHOICES]
        ]
        # Fame counts as much as one new letter group, so the best-known names are not put off.
        name = pool.pop(max(range(len(gains)), key=lambda rank: gains[rank] - rank / _CHOICES))
        if (folded := fold_english(name)) not in prompts:
            prompts[folded] = name
            covered.update(groups[name])
    return list(prompts.values())


def _groups_in(name: str) -> list[str]:
    edged = "^" + fold_english(name).replace(" ", "$^") + "$"
    return [group for group in _TO_COVER if group in edged]


def _names_among(lead_names: Sequence[tuple[str, int]]) -> Iterator[str]:
    """Commonest first. A list of title words also holds "county" and "the", which are left out."""
    hand_picked = len(lead_names) <= _HAND_PICKED
    for name, _ in sorted(lead_names, key=lambda entry: -entry[1]):
        folded = fold_english(name)
        trusted = hand_picked and not name.islower()
        if folded and (trusted or (len(folded) > 2 and not _is_ordinary_word(folded))):
            yield as_name(name) if name.islower() or name.isupper() else name


def _is_ordinary_word(word: str) -> bool:
    import wordfreq

    english = wordfreq.get_frequency_dict("en", "small").get(word, 0.0)
    others = [wordfreq.get_frequency_dict(code, "small").get(word, 0.0) for code in _OTHER_LANGUAGES]
    if max(english, *others) < _RARE:
        return False
    low, high = _NAME_FREQUENCY_RATIO
    return statistics.median(others) < low * english or max(others) > high * english
