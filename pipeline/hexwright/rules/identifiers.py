"""When two spellings of a name in the rules are the same name."""

from collections.abc import Collection

from hexwright.findings import Source
from hexwright.findings.hints import did_you_mean, nearest, respell_whole_span
from hexwright.formats.words import fold
from hexwright.rules.errors import RuleError, UnknownName


def fold_identifier(name: str) -> str:
    """A name as `fold` leaves it, but also with spaces for underscores, and with straight apostrophes."""
    return fold(name.replace("_", " ").replace("’", "'"))


def find_defined_name(written: str, known: Collection[str], kind: str, at: Source) -> str:
    """The name as it is defined. Raises RuleError, with a fix if the span of `at` is that of the name."""
    if written in known:
        return written
    for name in known:
        if fold_identifier(name) == fold_identifier(written):
            return name
    meant = nearest(written, known)
    error = UnknownName(
        "there is no {kind} '{name}'",
        hint=did_you_mean(written, known),
        fix=respell_whole_span(written, meant, at) if meant else None,
        kind=kind,
        name=written,
    )
    raise RuleError(error, at)
