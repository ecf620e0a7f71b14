"""The given names and family names that Faker lists in a script."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules

from bootstrapping.runtime.cache import cached_json
from bootstrapping.text.cleaning import clean
from bootstrapping.text.scripts import in_script

_LISTS = ("first_names", "middle_names", "last_names")


def people(script: str) -> list[str]:
    """Of all the script's languages, which share many names. Faker gives no English spellings."""
    return list(cached_json(f"people-{script}-1", version("faker"), partial(_people, script)))


def own_people(language: str, script: str) -> list[str]:
    """Of one language alone, by its BCP 47 tag. None for most languages."""
    import langcodes

    def is_own(locale: str) -> bool:
        is_named = locale.partition("_")[0] == language.partition("-")[0]
        return is_named and langcodes.Language.get(locale).maximize().script == script

    return _people(script, is_own)


def _people(script: str, is_wanted: Callable[[str], bool] = bool) -> list[str]:
    from faker.providers import person

    providers = (
        import_module(f"{person.__name__}.{locale.name}").Provider
        for locale in iter_modules(person.__path__)
        if is_wanted(locale.name)
    )
    lists = (getattr(p, name) for p in providers for name in dir(p) if name.startswith(_LISTS))
    names = {clean(name) for some in lists if isinstance(some, Iterable) for name in some}
    return sorted(name for name in names if in_script(name, script))
