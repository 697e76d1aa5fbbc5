"""The traits that never act, because nothing sends the named keys that they wait for.

Makers switch a command off by renaming its key, and leave traits behind when they remove a feature.
"""

import functools
from collections import defaultdict

from hexwright.modules.index import PROTOTYPE, ModuleParts
from hexwright.modules.piece_keys import list_answered_keys, list_sent_keys
from hexwright.vassal.keys import key_name
from hexwright.vassal.module import Module
from hexwright.vassal.traits import Trait

# These do nothing at all until a key comes.
_WAITING_TRAITS = (
    "macro", "sendto", "return", "placemark", "replace", "setprop", "setpieceprop", "globalkey",
    "globalhotkey", "report", "playSound", "translate",
)  # fmt: skip
# A named key is written as a code, no modifiers, and its name.
_BEFORE_NAME = ",0,"


@functools.lru_cache(maxsize=1)
def find_idle_traits(parts: ModuleParts) -> dict[str, str]:
    """The type of each trait that never acts, with the name of a key that it waits for.

    A key counts as sent whichever piece it goes to, so no trait that may act is among them.
    """
    if not parts.is_all_known:
        return {}
    types = _list_types_in_use(parts)
    awaited = {type: names for type in types if (names := _list_awaited_names(type))}
    waiting_for = defaultdict(list)
    for type, names in awaited.items():
        for name in names:
            waiting_for[name].append(type)

    other_senders = _collect_other_senders(parts.module, types)
    sent = [name for name in waiting_for if name.replace("\\", "").encode() in other_senders]
    for type in types - awaited.keys():
        sent += _list_sent_names(type)
    while sent:
        for type in waiting_for.pop(sent.pop(), ()):
            if awaited.pop(type, None):
                sent += _list_sent_names(type)
    return {type: min(names) for type, names in awaited.items()}


def _list_types_in_use(parts: ModuleParts) -> set[str]:
    """The types of all traits, but for those of prototypes that no piece can have."""
    types = set()
    for component, trait in parts.find_traits(with_base=True):
        is_unused = component.kind == PROTOTYPE and component.get("name") not in parts.used_prototypes
        if not is_unused or parts.computes_prototypes:
            types.add(trait.type)
    return types


def _list_awaited_names(type: str) -> list[str]:
    """The names of its keys, if it acts only on named keys and has no command in a menu."""
    trait = Trait(type)
    if trait.id not in _WAITING_TRAITS or trait.menu():
        return []
    names = [key_name(key) or "" for key in list_answered_keys(type) or ()]
    return names if all(names) else []


def _list_sent_names(type: str) -> list[str]:
    """The named keys that a trait sends, those of its menu commands included."""
    keys = [*list_sent_keys(type), *(key for _text, key in Trait(type).menu())]
    return list(filter(None, map(key_name, keys)))


def _collect_other_senders(module: Module, types: set[str]) -> bytes:
    """All else that may send a key by its name: components, unknown traits and the module's classes."""
    texts = {type for type in types if Trait(type).kind is None}
    for component in module.everything:
        texts.update(
            value for value in component.attributes.values() if _BEFORE_NAME in value.replace("\\", "")
        )
    classes = [module.files[entry] for entry in module.files if entry.endswith(".class")]
    return b"\n".join(["\n".join(texts).replace("\\", "").encode(), *classes])
