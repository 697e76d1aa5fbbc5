"""What a module's own turn counter shows."""

from hexwright.vassal.commands import SetTurn
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module
from hexwright.vassal.sequence import decode, decode_first, decode_list, parse_integer
from hexwright.vassal.text import remove_guards

# A level's state has its value, the place of its current child and two fields of its own, then each child's.
FIELDS_BEFORE_CHILD = 4


def read_counter_levels(module: Module, command: SetTurn) -> list[str]:
    """The value of each level of the first turn counter, from the outermost: ["3", "Axis", "Movement"]."""
    trackers = module.all("TurnTracker")
    if not trackers:
        return []
    place, *states = decode(command.state, "|")
    level, values = trackers[0], []
    while 0 <= (index := parse_integer(place)) < min(len(states), len(level.children)):
        level = level.children[index]
        value, place = decode_first(states[index], ";", 2)
        states = decode(states[index], ";")[FIELDS_BEFORE_CHILD:]
        values.append(_name_value(level, value))
    return values


def _name_value(level: Component, value: str) -> str:
    if level.kind != "ListTurnLevel":
        return value
    items = dict(enumerate(decode_list(level.get("list"))))
    return remove_guards(items.get(parse_integer(value), ""))
