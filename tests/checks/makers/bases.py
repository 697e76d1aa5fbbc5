"""Imported games, and saves that tell only which module they are of."""

import re

from checks.makers.modules import module_from_tree
from hexwright.vassal.archive import Metadata
from hexwright.vassal.saves import write_save
from support import run

CHANGE = re.compile(r"(?P<before>\S+) -> (?P<after>\S+)")


def imported_and_changed(path, lines):
    """A game imported into the file's folder. `4 -> 5` is a value at the import, and after the change."""
    original = path.parent.parent / path.name
    module_from_tree(original, [CHANGE.sub(r"\g<before>", line) for line in lines])
    assert run("import", original, "-o", path.parent).exit_code == 0
    module_from_tree(path, [CHANGE.sub(r"\g<after>", line) for line in lines])


def empty_save(path, lines, module):
    path.write_bytes(write_save([], Metadata(module, "1")))


FORMS = {
    "imported, and then changed in VASSAL's editor": imported_and_changed,
    "a saved game of (.+)": empty_save,
}
