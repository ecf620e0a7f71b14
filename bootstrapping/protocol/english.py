"""The second task of the protocol: English names for the informant to write in their script."""

import random
import statistics
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from bootstrapping.protocol.known_names import City, load_cities, local_places, people, world_places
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
_CHOICES = 20

# A list is of words, not names, when this share of its commonest entries are ordinary English.
_SHARE_OF_ORDINARY_WORDS = 0.25
_JUDGED_ENTRIES = 200
# Nobody has looked over a longer list of words; of those, only names known to us are asked.
_LOOKED_OVER = 5000
_LARGE_CITY = 200_000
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
    cities = load_cities()
    local = local_places(cities, countries)[:count]
    lead = list(islice(_names_among(lead_names, cities), count))
    familiar = people()
    pools = [lead or local, familiar, local or lead, world_places(cities)]
    shuffle = random.Random(seed)
    covered: Counter[str] = Counter()
    prompts: dict[str, str] = {}
    groups = {name: _groups_in(name) for pool in pools for name in pool}
    for pool in cycle(pools):
        if len(prompts) >= count or not any(pools):
            break
        if not pool:
            continue
        # The people are equally well known, and hold the rare letter groups.
        choices = pool if pool is familiar else pool[:_CHOICES]
        gains = [
            sum(0.25 ** covered[group] for group in groups[name]) + shuffle.random() / 2
            for name in choices
        ]
        # Fame counts as much as one new letter group, so the best-known names are not put off.
        name = pool.pop(max(range(len(gains)), key=lambda rank: gains[rank] - rank / len(gains)))
        if (folded := fold_english(name)) not in prompts:
            prompts[folded] = name
            covered.update(groups[name])
    return list(prompts.values())


def _groups_in(name: str) -> list[str]:
    edged = "^" + fold_english(name).replace(" ", "$^") + "$"
    return [group for group in _TO_COVER if group in edged]


def _names_among(lead_names: Sequence[tuple[str, int]], cities: list[City]) -> Iterator[str]:
    """Commonest first. A list of title words also holds "county" and "the", which are left out."""
    names = [name for name, _ in sorted(lead_names, key=lambda entry: -entry[1])]
    persons = {name.lower() for name in people()}

    def is_ordinary(name: str) -> bool:
        return name.lower() not in persons and _is_ordinary_word(name.lower())

    judged = names[:_JUDGED_ENTRIES]
    if sum(map(is_ordinary, judged)) >= _SHARE_OF_ORDINARY_WORDS * len(judged):
        if len(names) > _LOOKED_OVER:
            places = [
                *world_places(cities),
                *(c.name for c in cities if c.population > _LARGE_CITY),
            ]
            known = persons | {place.lower() for place in places}
            names = [name for name in names if name.lower() in known]
        names = [name for name in names if not is_ordinary(name)]
    for name in filter(fold_english, names):
        yield as_name(name) if name.islower() or name.isupper() else name


def _is_ordinary_word(word: str) -> bool:
    import wordfreq

    english = wordfreq.get_frequency_dict("en", "small").get(word, 0.0)
    others = [
        wordfreq.get_frequency_dict(code, "small").get(word, 0.0) for code in _OTHER_LANGUAGES
    ]
    if max(english, *others) < _RARE:
        return False
    low, high = _NAME_FREQUENCY_RATIO
    return statistics.median(others) < low * english or max(others) > high * english
