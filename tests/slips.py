"""Every single slip that a line of YAML invites."""

import re

_KEY = re.compile(r"([^\W\d][\w ]{2,}\w):(?= |$)")
_VALUE = re.compile(r"(?:: |\[|, )([A-Za-z]{4,})(?=[,}\]]|$)")


def misspell(line, match):
    start = match.start(1) + 1
    return line[:start] + line[start + 1] + line[start] + line[start + 2 :]


def list_slips(line):
    """Pairs of a slip's kind and the line with it."""
    line = line.split("  #")[0]
    if not line.strip() or line.lstrip().startswith("#"):
        return
    yield "indent", " " + line
    yield "indent", "  " + line
    if line.startswith("  "):
        yield "indent", line[1:]
        yield "indent", line[2:]
        yield "tab", "\t" + line[2:]
    if line.startswith("    "):
        yield "indent", line.lstrip()
    if line.lstrip().startswith("- "):
        yield "dash", line.replace("- ", "", 1)
        yield "dash", line.replace("- ", "  ", 1)
        yield "space", line.replace("- ", "-", 1)
    for kind, marks in (
        ("colon", r":(?= |$)"),
        ("space", "(?<=:) "),
        ("quote", '"'),
        ("bracket", r"[\[\]{}]"),
        ("comma", ","),
    ):
        for mark in re.finditer(marks, line):
            yield kind, line[: mark.start()] + line[mark.end() :]
    for kind, pattern in (("key", _KEY), ("value", _VALUE)):
        for match in pattern.finditer(line):
            yield kind, misspell(line, match)
