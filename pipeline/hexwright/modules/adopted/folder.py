"""The folder of a game that holds its adopted changes."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.files import Guard, OutputKind, Verdict, write_file
from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.yaml import parse_yaml, read_yaml, read_yaml_text
from hexwright.formats.yaml_writer import Plain, write_yaml
from hexwright.limits import YAML_BYTES
from hexwright.modules.adopted import CHANGES_FILE, FOLDER
from hexwright.modules.adopted.comments import ChangeComments
from hexwright.modules.text.comments import has_comments
from hexwright.vassal.notation.forms import expect_text, list_written, locate

# The module's own entries go in the first. The second has set-ups as the tables gave them, to merge by piece.
FILES, BUILT_FILES = f"{FOLDER}/files/", f"{FOLDER}/built/"
_FORMAT = "1"
_HEAD = """\
# What was changed in VASSAL's editor. Every build makes these changes to what the tables give.
# Edit or delete any of them. `hexwright adopt` writes this file anew, and keeps your comments.
"""


@check("invalid-change", "error", Input.FILE, waivable=False)
def invalid_change() -> None:
    """One of the changes in adopted/changes.yaml is not written as a change should be.

    Each begins with `add`, `change`, `move`, `remove`, `file` or `remove_file`. See docs/module.md.

    Example:
        == adopted/changes.yaml
        changes:
      -   - ad: {Dice Button: {name: 3d6, text: 3d6, nDice: 3, nSides: 6}}
      +   - add: {Dice Button: {name: 3d6, text: 3d6, nDice: 3, nSides: 6}}
    """


@check("editor-conflict", "error", Input.FILE)
def editor_conflict() -> None:
    """The tables and VASSAL's editor have both changed one thing, each in its own way.

    To keep what the tables give, delete the change from adopted/changes.yaml. To keep what was done in the
    editor, add `always: true` to it. A change to something that the tables no longer have must be deleted,
    or be given that thing's new path.

    Example:
        == adopted/changes.yaml
        changes:
          - change: '[Module]'
            was: {name: Skirmish}
            now: {name: The Great Skirmish}
      +     always: true
    """


class AdoptedChanges(NamedTuple):
    changes: Sequence[Plain] = ()
    modules: Sequence[str] = ()  # the digests of the edited modules that a build may now overwrite


def read_changes(root: Path, findings: list[Finding]) -> AdoptedChanges:
    """What a game has adopted, if anything. Raises FindingError if the file cannot be read."""
    path = root / CHANGES_FILE
    if not path.is_file() or not _says_anything(path):
        return AdoptedChanges()
    written = read_yaml(path, CHANGES_FILE, findings)
    refuse_unknown_keys(written, ("format", "modules", "changes"))
    if written.get("format", _FORMAT) != _FORMAT:
        raise FindingError(invalid_change("this format needs a later Hexwright", written.at("format")))
    modules = [expect_text(digest, "modules") for digest in list_written(written.get("modules", ""))]
    return AdoptedChanges(list_written(written.get("changes", "")), modules)


def write_changes(root: Path, adopted: AdoptedChanges, files: Mapping[str, bytes]) -> None:
    """Write the changes, after the files that they name. Raises FindingError if they are too many to read."""
    head = write_yaml({"format": _FORMAT, "modules": list(adopted.modules)})
    comments = _read_comments(root / CHANGES_FILE)
    remarks = "".join(f"{line}\n" for line in comments.head if line not in _HEAD.splitlines())
    text = f"{_HEAD}{remarks}{head}changes:\n{comments.write_changes(adopted.changes)}".encode()
    YAML_BYTES.enforce(len(text), Source(CHANGES_FILE))
    for name, content in files.items():
        write_file(root / name, content, Guard(force=name.startswith(BUILT_FILES)))
    write_file(root / CHANGES_FILE, text, Guard(kind=OutputKind("a list of changes", _judge_changes)))


def _judge_changes(content: bytes) -> Verdict:
    """The old changes are among the new ones, so only a maker's comments can be lost."""
    body = content.replace(b"\r\n", b"\n").removeprefix(_HEAD.encode())
    return Verdict.SET_ASIDE if has_comments(body) else Verdict.REPLACE


def _read_comments(path: Path) -> ChangeComments:
    """The comments of a file of changes that has been read without a mistake, or that is not there."""
    content = read_yaml_text(path, CHANGES_FILE, []) if path.is_file() else ""
    return ChangeComments(
        content, parse_yaml(content, CHANGES_FILE, []) if content and _says_anything(path) else None
    )


def refuse_unknown_keys(written: Mapping[str, Plain], known: Sequence[str]) -> None:
    for key in written:
        if key not in known:
            hint = did_you_mean(key, known) or f"it may have {', '.join(known)}"
            raise FindingError(
                invalid_change("there is no key '{name}' here", locate(key), hint=hint, name=key)
            )


def _says_anything(path: Path) -> bool:
    """Whether a file holds more than comments. A maker may well delete all the rest."""
    with path.open("rb") as file:
        return any(line.strip() and not line.lstrip().startswith(b"#") for line in file)
