"""Named key commands that nothing answers to."""

import re
from collections.abc import Iterator

from hexwright.checks.modules.faults import Fault, module_check
from hexwright.modules.index import Index
from hexwright.vassal.traits import Trait

_SENDING = ("send_key", "send_keys", "pre_key", "post_key", "after_key")
_NAMED_KEY = re.compile(r"\d{5},0,([^,;:\t|]+)")


@module_check("unhandled-key", "note")
def unhandled_key(index: Index) -> Iterator[Fault]:
    """A named key command is sent that no trait or button answers to.

    Nothing happens. It is often a misspelling, or the remains of a feature that was removed."""
    index.need_every_piece()
    heard: set[str] = set()
    sent_by: dict[Trait, list[str]] = {}
    for trait in {use.trait for use in index.uses(base=True)}:
        sent_by[trait] = []
        fields = [(f.name, value) for f, value in trait.named_fields() if f.name != "spec"] or [
            ("", trait.type)
        ]
        for field, value in fields:
            if "0" in value:
                (sent_by[trait].extend if field in _SENDING else heard.update)(_named_keys(value))
    sent = [(component, name) for component, trait in index.uses() for name in sent_by[trait]]
    for component in index.module.everything:
        for attribute, value in component.attributes.items():
            if attribute == "hotkey" and component.kind.endswith(("GlobalKeyCommand", "MassKeyCommand")):
                sent += [(component, name) for name in _named_keys(value) if component in index.own]
            elif ",0" in value:
                heard.update(_named_keys(value))
    known = sorted(heard)
    for component, name in sent:
        if name not in heard:
            yield Fault(component, f"nothing answers to the key command '{name}'", name=name, known=known)


def _named_keys(text: str) -> list[str]:
    return _NAMED_KEY.findall(text.replace("\\", ""))
