"""The consistency report: one web page that needs no other file. Only filters and the map need script."""

import base64
import hashlib
import html
import json
import re
from collections import Counter
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

import jinja2

from hexwright.export.findings.html.entries import LEVELS, entries_of, tallies
from hexwright.export.findings.html.excerpts import split_at_terms
from hexwright.export.findings.html.games import contents, game_data
from hexwright.export.findings.text import place_of
from hexwright.findings.checks import CHECKS
from hexwright.model.check_result import CheckResult
from hexwright.version import __version__


def report_html(subjects: Sequence[CheckResult], cache: Path | None = None) -> str:
    """`cache` is the folder of drawn images. The same subjects always give the same page."""
    subjects = [subject._replace(name=subject.name or subject.root.resolve().name) for subject in subjects]
    entries = entries_of(subjects)
    checks = tallies(subjects, entries)
    games = [
        game_data(subject.game, subject.report, [e for e in entries if e.subject is subject], cache)
        for subject in subjects
        if subject.game and subject.game.maps
    ]
    style, script = _asset("page.css"), _asset("filters.js") + (_asset("map.js") if games else "")
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["place"] = place_of
    environment.filters["coded"] = lambda text: re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text))
    environment.filters["split_at_terms"] = split_at_terms
    environment.filters["counted"] = lambda count, noun: f"{count:,} {noun}{'' if count == 1 else 's'}"
    page = environment.from_string(_asset("page.html")).render(
        title=", ".join(s.name for s in subjects) if len(subjects) <= 3 else f"{len(subjects)} sources",
        subjects=[(subject.name, contents(subject)) for subject in subjects],
        levels=LEVELS,
        counts=sum((check.counts for check in checks), Counter[str]()),
        checks=checks,
        entries=entries,
        files=sorted({entry.file for entry in entries}),
        skipped=[(s.name, skip, CHECKS.get(skip.check)) for s in subjects for skip in s.report.skipped],
        # Inside a script element, only "<" can end the data early.
        games=games and json.dumps(games, separators=(",", ":")).replace("<", "\\u003c"),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        version=__version__,
    )
    # A file name that is not valid in the system's encoding holds surrogates, which cannot be written.
    return page.replace("\0", "\ufffd").encode("utf-8", "replace").decode() + "\n"


def _asset(name: str) -> str:
    return resources.files(__name__).joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
