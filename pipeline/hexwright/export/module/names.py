"""The names that a module gives to its windows, files and other parts."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from hexwright.files import is_reserved
from hexwright.findings import digest
from hexwright.vassal.text import simplify_name

# The windows that a module has besides its hex maps.
ARRIVALS, ELIMINATED, BOXES, CARDS, TRACKS = "Arrivals", "Eliminated", "Boxes", "Cards", "Tracks"

# These keep the paths of an unpacked module short enough for Windows.
_LONGEST_SLUG, _LONGEST_SAVE_NAME = 40, 80
_SLUG = re.compile(r"[a-z0-9][-a-z0-9]*")


def slugify(name: str) -> str:
    """A file name that is safe on every platform, and differs for names that differ."""
    if len(name) <= _LONGEST_SLUG and _SLUG.fullmatch(name):
        return name
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    safe = re.sub(r"[^a-z0-9]+", "-", letters).strip("-")[:_LONGEST_SLUG]
    return f"{safe}-{digest(name)[:8]}".lstrip("-")


def name_for_engine(names: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """Each name without the signs that VASSAL would act on, and numbered where it would repeat another."""
    names = list(names)
    return dict(zip(names, list_engine_names(names, taken), strict=True))


def list_engine_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The same in order, for names that may themselves repeat."""
    used = set(taken)
    engine_names = []
    for name in names:
        free = simple = simplify_name(name)
        number = 1
        while free in used:
            number += 1
            free = f"{simple} ({number})"
        engine_names.append(free)
        used.add(free)
    return engine_names


def avoid_clash(name: str, is_taken: Callable[[str], object], prefix: str = "More ") -> str:
    """The name, with the prefix before it as often as it takes to be free."""
    while is_taken(name):
        name = prefix + name
    return name


def name_save_file(scenario: str, taken: Iterable[str]) -> str:
    """A file name as near the scenario's as is safe, since players see it in the title of every window."""
    stem = re.sub(r"[^-A-Za-z0-9 ,.()]+", "-", scenario)[:_LONGEST_SAVE_NAME].strip("-., ")
    if stem and not is_reserved(stem) and f"{stem.lower()}.vsav" not in map(str.lower, taken):
        return f"{stem}.vsav"
    return f"setup-{slugify(scenario)}.vsav"


def name_switch(kind: str, name: str) -> str:
    """The name of the global property that turns a shading on: an identifier, for use in expressions."""
    return f"{kind}_{slugify(name).replace('-', '_')}"
