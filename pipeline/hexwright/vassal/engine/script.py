"""A maker's script of things to do and expect in a game, read into steps.

The driver is handed the steps as data, so nothing in a script is ever evaluated.
"""

import re
from pathlib import Path
from typing import NamedTuple

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest
from hexwright.formats.text import read_text
from hexwright.limits import SCRIPT_BYTES, SCRIPT_LINE
from hexwright.vassal.keys import parse_keystroke
from hexwright.vassal.shortcuts import parse_shortcut

# Each kind of step, with the ways to write it. The first form that fits a line is taken.
_FORMS = (
    ("open", "open SETUP"),
    ("join", "join SIDE"),
    ("move", "move PIECE to PLACE on MAP"),
    ("move", "move PIECE to PLACE"),
    ("press", "press KEY on PIECE"),
    ("press", "press KEY"),
    ("choose", "choose COMMAND on PIECE"),
    ("click", "click BUTTON"),
    ("chat", "expect chat TEXT"),
    ("command", "expect command COMMAND on PIECE"),
    ("property", "expect PROPERTY of PIECE is VALUE"),
    ("property", "expect PROPERTY is VALUE"),
    ("place", "expect PIECE at PLACE on MAP"),
    ("place", "expect PIECE at PLACE"),
    ("place", "expect PIECE on MAP"),
    ("place", "expect PIECE in PLACE"),
    ("place", "expect piece PIECE"),
)
_QUOTED = re.compile('"((?:[^"]|"")*)"|“([^”]*)”')
# Stands for a quoted name while a line is matched, since such a name may hold the words of the forms.
_HELD = re.compile(r"\0(\d+)\0")


@check("invalid-step", "error", Input.ENGINE, waivable=False)
def invalid_step() -> None:
    """A line of a script for `verify` is not a step.

    VASSAL is not started until every line can be read.

    Example:
        $ hexwright verify Normandy.vmod --script test.txt
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        == test.txt
      - expcet no chat Bad Data
      + expect no chat Bad Data
    """


class ScriptStep(NamedTuple):
    kind: str
    names: dict[str, str]  # by the form's word in lower case; "from" is where the piece must be
    negated: bool
    at: Source

    @property
    def is_expectation(self) -> bool:
        return any(kind == self.kind and form.startswith("expect") for kind, form in _FORMS)

    def describe_for_driver(self) -> dict[str, str]:
        described = {"kind": self.kind, **self.names}
        if shortcut := parse_shortcut(self.names.get("key", "no")):
            described["stroke"] = parse_keystroke(shortcut)
        return described


def read_script(path: Path, findings: list[Finding]) -> list[ScriptStep]:
    """The steps, of which the first opens a game. Each line that is no step adds a finding."""
    name = path.as_posix()
    lines = read_text(path, name, findings, limit=SCRIPT_BYTES).split("\n")
    numbered = [(number, line.strip()) for number, line in enumerate(lines, 1)]
    written = [(Source(name, number), line) for number, line in numbered if line and line[0] != "#"]
    if not written:
        findings.append(invalid_step("the script has no steps", Source(name)))
    steps = [step for at, line in written if (step := _read_step(line, at, findings))]
    if steps and steps[0].kind != "open":
        steps.insert(0, ScriptStep("open", {}, False, steps[0].at))
    return steps


def _read_step(line: str, at: Source, findings: list[Finding]) -> ScriptStep | None:
    SCRIPT_LINE.enforce(len(line), at)
    quoted: list[str] = []

    def hold(match: re.Match[str]) -> str:
        quoted.append(match[2] or (match[1] or "").replace('""', '"'))
        return f"\0{len(quoted) - 1}\0"

    bare = _QUOTED.sub(hold, line.replace("\0", " "))
    if '"' in bare or "“" in bare:
        findings.append(invalid_step("a quotation mark is not closed", at))
        return None
    verb, *words = bare.split() or [""]
    negated = verb.lower() == "expect" and words[:1] == ["no"]
    bare = " ".join([verb.lower(), *words[negated:]])
    for kind, form in _FORMS:
        if names := _match_form(form, bare):
            names = {key: _HELD.sub(lambda held: quoted[int(held[1])], name) for key, name in names.items()}
            return ScriptStep(kind, names, negated, at)
    findings.append(invalid_step("'{line}' is not a step", at, hint=_suggest_forms(verb), line=line))
    return None


def _match_form(form: str, line: str) -> dict[str, str] | None:
    """The names that the line has for the form's words in capitals. A piece may be `NAME in PLACE`."""
    pattern = re.sub(r"[A-Z]+", lambda word: f"(?P<{word[0].lower()}>.+?)", form)
    match = re.fullmatch(pattern, line)
    if match is None:
        return None
    names = match.groupdict()
    if " in " in names.get("piece", ""):
        names["piece"], names["from"] = names["piece"].split(" in ", 1)
    return names


def _suggest_forms(verb: str) -> str:
    verbs = list(dict.fromkeys(form.split()[0] for _, form in _FORMS))
    meant = nearest(verb, verbs)
    if meant is None:
        return f"a step begins with one of: {', '.join(verbs)}"
    if meant != verb.lower():
        return f"did you mean '{meant}'?"
    return "write " + ", or ".join(f"`{form}`" for _, form in _FORMS if form.startswith(meant))
