"""Which letters and English names are asked for, and in what order."""

import string
from functools import cache

import pytest

from bootstrapping.protocol.english import english_prompts
from bootstrapping.protocol.letters import Slot, letters_to_cover, slots_to_ask
from bootstrapping.protocol.own_names import own_names
from bootstrapping.text.languages import language
from bootstrapping.text.orthography import Orthography
from tests.engine.text.test_orthography import orthography_of


@cache
def prompts_in(code):
    return english_prompts(language(code), language(code).countries)


def slots_in(code):
    known, orthography = own_names(language(code)), orthography_of(code)
    own = [*known.people, *known.towns]
    return slots_to_ask(orthography, letters_to_cover(orthography), own, known.abroad)


def test_early_prompts_mix_local_and_foreign_names_and_cover_english_spelling():
    prompts = prompts_in("hy")
    early = " ".join(prompts[:80]).lower()
    assert len(set(prompts)) == len(prompts)
    assert {"Yerevan", "Gyumri", "John", "London"} <= set(prompts[:20])
    assert all(group in early for group in [*string.ascii_lowercase, "th", "ph", "ck", "oo", "wh"])


def test_local_towns_keep_their_place_without_their_accents():
    assert "Thessaloniki" in prompts_in("el")[:10]


def test_towns_of_countries_where_few_speak_the_language_are_not_asked():
    assert {"Esna", "Zagazig", "Barking"}.isdisjoint(prompts_in("el"))
    assert {"Ofaqim", "Neefkuceliye"}.isdisjoint(prompts_in("am"))
    assert "Addis Ababa" in prompts_in("am")[:20]


def test_a_country_that_the_lead_adds_gives_prompts():
    assert "Kathmandu" in english_prompts(language("el"), ["GR", "NP"], count=300)[:200]


def test_places_that_the_language_calls_something_else_are_not_asked():
    assert {"China", "Egypt", "Cairo"}.isdisjoint(prompts_in("ar"))
    assert {"China", "Egypt", "Cairo"} <= set(prompts_in("el"))


def test_prompts_take_the_leads_names_but_not_ordinary_words():
    listed = [("county", 900), ("the", 800), ("district", 700), ("petrosyan", 5), ("O'Hara", 2)]
    prompts = english_prompts(None, [], listed, count=20)
    assert {"Petrosyan", "O'Hara"} <= set(prompts)
    assert {"County", "The", "District"}.isdisjoint(prompts)


@pytest.mark.parametrize(("code", "easy", "rare"), [("ar", "م", "ء"), ("hi", "म", "ऋ")])
def test_letters_start_with_common_initials(code, easy, rare):
    first = slots_in(code)[:10]
    assert Slot(easy, "initial") in first
    assert all(slot.position == "initial" and slot.letter != rare for slot in first)


def test_slots_that_names_hardly_fill_are_left_out_unless_the_lead_added_the_letter():
    orthography = Orthography("ru", ("а", "н", "ы", "щ", "ә"))
    asked = slots_to_ask(orthography, orthography.alphabet, [*600 * ["анна"], "аны"], [])
    assert [(slot.letter, slot.position) for slot in asked] == [
        *[("а", "initial"), ("н", "inside"), ("а", "inside")],
        *[("ы", "inside"), ("ә", "initial")],
    ]


def test_a_few_names_cannot_tell_which_slots_to_leave_out():
    orthography = Orthography("ru", ("а", "щ"))
    assert len(slots_to_ask(orthography, orthography.alphabet, ["анна"], 500 * ["гана"])) == 4
