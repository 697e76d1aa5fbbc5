"""The consistency report: one web page that needs no other file. Only filters and the map need script."""

import base64
import functools
import hashlib
import html
import re
from collections import Counter
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import jinja2
from pydantic_core import to_json

from hexwright.export import map_viewer
from hexwright.export.findings.html.entries import LEVELS, ListedFinding, list_entries, tally_checks
from hexwright.export.findings.html.excerpts import split_at_terms
from hexwright.export.findings.text import format_place
from hexwright.findings.checks import CHECKS
from hexwright.findings.wording import count_things
from hexwright.model.check_result import CheckResult
from hexwright.model.table_summaries import describe_table
from hexwright.version import __version__

# A title with more names than this only counts them.
_MOST_IN_TITLE = 3
_IMPORT_OR_EXPORT = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


class _ReadCount(NamedTuple):
    number: int
    singular: str
    plural: str


def format_html(subjects: Sequence[CheckResult], cache: Path | None = None) -> str:
    """The page, which is the same whenever the subjects are. `cache` is the folder of drawn images."""
    subjects = [subject._replace(name=subject.name or subject.root.resolve().name) for subject in subjects]
    entries = list_entries(subjects)
    checks = tally_checks(subjects, entries)
    skipped, tables, rules = [], [], []
    for subject in subjects:
        tables += [(subject.name, table, describe_table(table)) for table in subject.full_report().tables]
        rules += [(subject.name, rule) for rule in subject.report.rules]
        skipped += [(subject.name, skip, CHECKS.get(skip.check)) for skip in subject.report.skipped]

    games = _write_map_data(subjects, entries, cache)
    style, modules = _read_asset("page.css"), [_read_asset("filters.js")]
    if games:
        modules += [_read_asset(name, map_viewer.__name__) for name in ("board.js", "viewer.js")]
        modules += map(_read_asset, ("spots.js", "drawing.js", "map.js"))
    script = _join_modules(modules)

    page = _load_template().render(
        title=_write_title(subjects),
        subjects=[(subject.name, _count_contents(subject)) for subject in subjects],
        levels=LEVELS,
        counts=sum((check.counts for check in checks), Counter[str]()),
        checks=checks,
        entries=entries,
        files=sorted({entry.file for entry in entries}),
        skipped=skipped,
        tables=tables,
        rules=rules,
        games=games,
        style=style,
        script=script,
        style_hash=_hash_for_policy(style),
        script_hash=_hash_for_policy(script),
        version=__version__,
    )
    # A file name that is not valid in the system's encoding holds surrogates, which cannot be written.
    return page.replace("\0", "\ufffd").encode("utf-8", "replace").decode() + "\n"


@functools.cache
def _load_template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["place"] = format_place
    environment.filters["coded"] = lambda text: re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text))
    environment.filters["split_at_terms"] = split_at_terms
    environment.filters["counted"] = count_things
    return environment.from_string(_read_asset("page.html"))


def _write_title(subjects: Sequence[CheckResult]) -> str:
    if len(subjects) > _MOST_IN_TITLE:
        return f"{len(subjects)} sources"
    return ", ".join(subject.name for subject in subjects)


def _count_contents(subject: CheckResult) -> list[_ReadCount]:
    """How much was read, of each kind of thing that the subject has."""
    documents = subject.documents
    counts = []
    if game := subject.game:
        spaces = sum(len(map.spaces.spaces) for map in game.maps.values() if not map.has_hexes)
        counts += [
            _ReadCount(len(game.maps), "map", "maps"),
            _ReadCount(sum(len(map.grid.cells) for map in game.hex_maps.values()), "hex", "hexes"),
            _ReadCount(spaces, "space", "spaces"),
            _ReadCount(len(game.nations), "nation", "nations"),
            _ReadCount(len(game.units), "unit", "units"),
            _ReadCount(len(game.scenarios), "scenario", "scenarios"),
            _ReadCount(len(documents), "document", "documents"),
        ]
    sections = references = questions = 0
    for document in documents:
        sections += len(document.sections)
        references += len(document.references)
        questions += len(document.questions)
    counts += [
        _ReadCount(sections, "section", "sections"),
        _ReadCount(references, "cross-reference", "cross-references"),
        _ReadCount(questions, "question", "questions"),
    ]
    return [read for read in counts if read.number]


def _write_map_data(
    subjects: Sequence[CheckResult], entries: Sequence[ListedFinding], cache: Path | None
) -> str:
    """The JSON that the script draws the maps from; empty if no subject has a map."""
    games = []
    for subject in subjects:
        if subject.game and subject.game.maps:
            from hexwright.export.findings.html.map_data import describe_game

            own_entries = [entry for entry in entries if entry.subject is subject]
            games.append(describe_game(subject.game, subject.report, own_entries, cache))
    if not games:
        return ""
    # Inside a script element, only "<" can end the data early.
    return to_json(games, ensure_ascii=True).decode().replace("<", "\\u003c")


def _read_asset(name: str, package: str = __name__) -> str:
    return resources.files(package).joinpath(name).read_text("utf-8")


def _join_modules(modules: Sequence[str]) -> str:
    """One script from ES modules, each after those that it imports. Their top-level names must all differ."""
    return '"use strict";\n' + _IMPORT_OR_EXPORT.sub("", "".join(modules))


def _hash_for_policy(text: str) -> str:
    """The hash by which the page's Content-Security-Policy allows a style or a script."""
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
