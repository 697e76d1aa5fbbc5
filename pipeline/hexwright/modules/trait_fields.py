"""The fields of traits that have parts of their own."""

from typing import NamedTuple

from hexwright.vassal.sequence import decode, decode_list
from hexwright.vassal.traits import Trait


class PropertyChanger(NamedTuple):
    """A command that changes a property. `how` is P to set it, I to add to it, R to ask or E to choose."""

    text: str
    key: str
    how: str
    values: list[str]


def read_property_changers(commands: str) -> list[PropertyChanger]:
    """The items of the `commands` field of a Dynamic Property, or of a trait that sets a property."""
    changers = []
    for command in decode_list(commands):
        text, key, change, *_ = *decode(command, ":"), "", ""
        how, *values = decode(change, ",")
        changers.append(PropertyChanger(text, key, how, values))
    return changers


def is_palette_path(spec: str) -> bool:
    """Whether a Place Marker's `spec` leads to a slot, and does not define a piece of its own."""
    return spec.startswith("VASSAL.")


def read_path_names(path: str) -> list[str]:
    """The name of each step of a Class:name/Class:name path. A step with no name gives an empty one."""
    names = []
    for step in decode(path, "/"):
        _class, name, *_ = *decode(step, ":"), ""
        names.append(name)
    return names


def describe_path(path: str) -> str:
    """A Class:name/Class:name path as the editor shows it: Counters > Markers > Fort."""
    return " > ".join(filter(None, read_path_names(path)))


def read_send_mode(send_to: Trait) -> str:
    """Where a Send To Location sends: L to a point, G to a grid location, Z to a zone, R to a region, and
    A, C or N to another piece."""
    return send_to.get("mode")[:1] or "L"


def read_layer_level(layer: Trait) -> str:
    """A Layer's level as its state writes it: counted from 1, and negative while the layer is off."""
    level, _, _ = layer.state.partition(";")
    return level
