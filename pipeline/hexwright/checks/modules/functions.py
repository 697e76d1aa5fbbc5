"""Calls in expressions that VASSAL cannot make."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.certainty import severity_if_unused
from hexwright.checks.modules.evaluated import find_evaluated_texts
from hexwright.checks.modules.properties import DefinedProperties
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import ModuleParts
from hexwright.vassal.beanshell import BeanShellReading, read_beanshell
from hexwright.vassal.beanshell.functions import FUNCTIONS, TEXT_METHODS
from hexwright.vassal.beanshell.tree import BshCall, BshMember, BshName, walk
from hexwright.vassal.text import is_beanshell

# The version whose functions are known here. A later one may have more.
_KNOWN_VERSION = (3, 7)


class BadCall(NamedTuple):
    name: str
    arguments: int | None = None  # how many it was given, if the function exists
    property: str = ""  # the property that it is called on, if any


@check("unknown-function", "error", Input.MODULE, on=ModuleParts)
def unknown_function(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An expression calls a function that VASSAL lacks, or gives one the wrong number of arguments.

    VASSAL reports Bad Data each time that the call is reached. Names are case-sensitive. In a module that was
    saved by a VASSAL later than 3.7, this is a warning.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Marker: Strength = 4
      -   Calculated Property: name = Attack, expression = {Max(Strength, 1)}
      +   Calculated Property: name = Attack, expression = {Math.max(Strength, 1)}
    """
    properties = DefinedProperties(parts)
    calls_by_text: dict[str, list[BadCall]] = {}
    causes = Causes(found, parts)
    for at, text in find_evaluated_texts(parts):
        if text not in calls_by_text:
            calls_by_text[text] = (
                find_bad_calls(read_beanshell(text), properties) if is_beanshell(text) else []
            )
        for name, given, owner in calls_by_text[text]:
            severity = "warning" if _is_from_later_vassal(parts) else severity_if_unused(parts, at)
            if owner:
                causes.add(
                    "VASSAL cannot take '{method}' of the property '{property}'",
                    at,
                    hint=_suggest_method(name, owner),
                    severity=severity,
                    method=name,
                    property=owner,
                )
            elif given is None:
                hint = suggest(f"Math.{name}" if f"Math.{name.lower()}" in FUNCTIONS else name, FUNCTIONS)
                causes.add(
                    "there is no function '{function}'",
                    at,
                    hint=hint,
                    severity=severity,
                    function=name,
                )
            else:
                causes.add(
                    "{function} is given {given} {given:argument|arguments}, but takes {takes}",
                    at,
                    severity=severity,
                    function=name,
                    given=given,
                    takes=" or ".join(map(str, sorted(FUNCTIONS[name]))),
                )
    yield from causes.make_findings()


def find_bad_calls(reading: BeanShellReading, properties: Container[str]) -> list[BadCall]:
    """The calls that must fail. A name that is none of the `properties` may be a Java class."""
    calls = []
    for tree in reading.trees:
        for node in walk(tree):
            match node:
                case BshCall(None, name, arguments):
                    calls += _judge_call(name, len(arguments))
                case BshCall(BshName("Math", _), name, arguments):
                    calls += _judge_call(f"Math.{name}", len(arguments))
                case BshMember(BshName(owner, _), name) if owner in properties:
                    calls.append(BadCall(name, property=owner))
                # Any method works on a property that VASSAL has looked up for another part of the expression.
                case BshCall(BshName(owner, _), name, _) if owner in properties:
                    if owner not in reading.properties:
                        calls.append(BadCall(f"{name}()", property=owner))
    return [call for call in calls if "$" not in call.name]


def _judge_call(name: str, count: int) -> list[BadCall]:
    if name not in FUNCTIONS:
        return [BadCall(name)]
    return [] if count in FUNCTIONS[name] else [BadCall(name, count)]


def _suggest_method(name: str, owner: str) -> str | None:
    if name in ("charAt()", "split()", "concat()"):
        return f'write GetString("{owner}").{name[:-1]}...)'
    method = nearest(name.removesuffix("()"), TEXT_METHODS)
    return method and f"did you mean '{method}()'?"


def _is_from_later_vassal(parts: ModuleParts) -> bool:
    numbers = parts.module.root.get("VassalVersion").split(".")[:2]
    return all(map(str.isdecimal, numbers)) and tuple(map(int, numbers)) > _KNOWN_VERSION
