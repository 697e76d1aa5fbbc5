"""Code for the words that the aids write in the chat."""

from collections.abc import Sequence

from hexwright.export.module.translation.choices import Choice, write_text
from hexwright.export.module.translation.code import concatenate, is_positive, pick, quote
from hexwright.export.module.translation.counting import count_plainly
from hexwright.export.module.translation.reading import EngineReading
from hexwright.rules.entries import Rule, RulebookEntry
from hexwright.vassal.text import guard_text

# The engine works through a sum by recursion, so a long one is written in groups.
_LONGEST_ROW = 25


def write_words(text: str) -> str:
    """Code for a text that holds a maker's own words."""
    return quote(guard_text(text))


def write_name(name: Choice) -> str:
    return write_text(name.map(guard_text))


def write_line(start: str, *parts: str) -> str:
    """Code for a line. It starts with our own words, since a sign there could switch on HTML."""
    return concatenate(write_words(start), *parts)


def cite(entry: RulebookEntry) -> str:
    """Its name, with its sections."""
    return f"{entry.name} ({', '.join(entry.cite)})" if entry.cite else entry.name


def write_count(count: str, one: str, several: str) -> str:
    """Code for "1 rule is" or "3 rules are", from `one` and `several` without their numbers."""
    return concatenate(
        f"String.valueOf({count})", pick(f"({count} == 1)", quote(f" {one}"), quote(f" {several}"))
    )


def explain_doubt(reading: EngineReading) -> str:
    """Code for a sentence on why something is not known. It may follow a full stop."""
    otherwise = quote(" It needs something that the module cannot see or work out just now.")
    if not reading.pieces.can_be_hidden:
        return otherwise
    hidden = count_plainly(reading.names.locations, "ObscuredToOthers = true")
    return pick(is_positive(hidden), quote(" It may depend on a hidden piece."), otherwise)


def write_list(entries: Sequence[tuple[str, str]]) -> str:
    """Code for a list with commas. Each entry is code for whether it is there, and its text."""
    listed = [pick(condition, write_words(f", {text}"), quote("")) for condition, text in entries]
    rows = [
        concatenate(*listed[start : start + _LONGEST_ROW]) for start in range(0, len(listed), _LONGEST_ROW)
    ]
    return f"{concatenate(*rows)}.replaceFirst({quote(', ')}, {quote('')})"


def state_rule(rule: Rule) -> str:
    """Its text, or else its expressions."""
    if rule.text:
        return " ".join(rule.text.split())
    if rule.require:
        statement = f"Required: {rule.require.text}"
    else:
        assert rule.count is not None
        bounds = {"exactly": rule.exactly, "at least": rule.min, "at most": rule.max}
        limits = " and ".join(f"{words} {bound.text}" for words, bound in bounds.items() if bound)
        statement = f"Allowed: {limits} of {rule.count.text}"
    for word, condition in (("when", rule.when), ("unless", rule.unless)):
        if condition:
            statement += f", {word} {condition.text}"
    return " ".join(statement.split()) + "."
