"""Moving a finding from the first line of its component to the line of the value that it is about."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from hexwright.findings import Finding, FindingError, Related, Report
from hexwright.formats.tree import Entries, Node, walk_texts
from hexwright.formats.yaml import parse_yaml
from hexwright.modules.text.components import CONTAINS, NAMING_ATTRIBUTES
from hexwright.modules.text.names import ENTRIES_FOLDER
from hexwright.modules.text.reading import read_module_file

Place = TypeVar("Place", Finding, Related)


def point_at_values(report: Report, folder: Path) -> Report:
    """The report, with each finding at the value that it quotes, if its component has that just once."""
    bodies = _Bodies(folder)
    findings = []
    for finding in report.findings:
        quoted = {fact for fact in finding.facts.values() if isinstance(fact, str) and fact}
        related = tuple(_move(place, quoted, bodies) for place in finding.related)
        findings.append(_move(finding, quoted, bodies).model_copy(update={"related": related}))
    return Report(findings=tuple(findings), skipped=report.skipped)


class _Bodies:
    """What stands under each title in a folder's files, which are read as they are asked for."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._by_file: dict[str, dict[int | None, Entries]] = {}

    def find(self, file: str, line: int | None) -> Entries | None:
        if not file.endswith(".yaml") or file.startswith(ENTRIES_FOLDER):
            return None
        if file not in self._by_file:
            by_line = self._by_file[file] = {}
            with suppress(FindingError, OSError):
                for body in _walk_mappings(parse_yaml(read_module_file(self._folder, file, []), file, [])):
                    by_line.setdefault(body.source.line, body)
        return self._by_file[file].get(line)


def _move(place: Place, quoted: set[str], bodies: _Bodies) -> Place:
    body = bodies.find(place.file, place.line)
    if body is None:
        return place
    # A finding that quotes the component's name is about the whole of it.
    wanted = quoted - {str(body.get(key)) for key in NAMING_ATTRIBUTES}
    lines = set()
    for key, value in body.items():
        if key != CONTAINS:
            lines |= {text.source.line for text in walk_texts(value) if text in wanted}
    return place.model_copy(update={"line": lines.pop()}) if len(lines) == 1 else place


def _walk_mappings(node: Node) -> Iterator[Entries]:
    """Each mapping that stands under a key, outermost first."""
    if isinstance(node, str):
        return
    for child in node.values() if isinstance(node, Entries) else node:
        if isinstance(node, Entries) and isinstance(child, Entries):
            yield child
        yield from _walk_mappings(child)
