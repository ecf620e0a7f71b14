"""The second task of the protocol: English names for the informant to write in their script."""

import statistics
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from bootstrapping.dictionary.gazetteer import places
from bootstrapping.protocol.known_names import local_places, people, world_places
from bootstrapping.protocol.own_names import exonyms
from bootstrapping.text.english import as_name, fold_english
from bootstrapping.text.languages import Language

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
# More new groups than this count for nothing, or the first prompt would be Tchaikovsky.
_ENOUGH_NEWS = 4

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
    language: Language | None,
    countries: Sequence[str],
    lead_names: Sequence[tuple[str, int]] = (),
    count: int = 1500,
) -> list[str]:
    """Local and foreign names in turn, the best known first, and new letter groups early."""
    cities = places.cities()
    renamed = exonyms(language) if language else set()
    local, world = (
        [name for name in some if name not in renamed]
        for some in (local_places(cities, countries, language), world_places(cities))
    )
    lead = list(islice(_names_among(lead_names, cities), count))
    familiar = people()
    pools = [lead or local, familiar, local or lead, world]
    covered: Counter[str] = Counter()
    prompts: dict[str, str] = {}

    groups = {name: _groups_in(name) for name in familiar}

    def worth(rank: int) -> float:
        """Coming first in the list counts as much as one new letter group."""
        news = sum(0.25 ** covered[group] for group in groups[familiar[rank]])
        return min(news, _ENOUGH_NEWS) - rank / len(familiar)

    for pool in cycle(pools):
        if len(prompts) >= count or not any(pools):
            break
        if not pool:
            continue
        # The people are all well known, so they can be chosen for their letter groups.
        name = pool.pop(max(range(len(pool)), key=worth) if pool is familiar else 0)
        if (folded := fold_english(name)) not in prompts:
            prompts[folded] = name
            covered.update(_groups_in(name))
    return list(prompts.values())


def _groups_in(name: str) -> list[str]:
    edged = "^" + fold_english(name).replace(" ", "$^") + "$"
    return [group for group in _TO_COVER if group in edged]


def _names_among(lead_names: Sequence[tuple[str, int]], cities: list[places.City]) -> Iterator[str]:
    """Commonest first. A list of title words also holds "county" and "the", which are left out."""
    names = [name for name, _ in sorted(lead_names, key=lambda entry: -entry[1])]
    persons = {name.lower() for name in people()}

    def is_ordinary(name: str) -> bool:
        return name.lower() not in persons and _is_ordinary_word(name.lower())

    judged = names[:_JUDGED_ENTRIES]
    if sum(map(is_ordinary, judged)) >= _SHARE_OF_ORDINARY_WORDS * len(judged):
        if len(names) > _LOOKED_OVER:
            large = (city.english for city in cities if city.population > _LARGE_CITY)
            known = persons | {place.lower() for place in (*world_places(cities), *large)}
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
