"""The marks that git leaves in a file that it could not merge."""

import re

from hexwright.findings import Finding, Source
from hexwright.findings.checks import malformed_file

_MARK = re.compile(r"^(<{7}|={7}|>{7})( |\r?$)", re.MULTILINE)


def find_conflict_marks(content: str, at: Source) -> Finding | None:
    """A finding at the first mark, if a file that could not be read has any."""
    mark = _MARK.search(content)
    if mark is None:
        return None
    line = content.count("\n", 0, mark.start()) + 1
    hint = "keep the lines that you want, and delete the lines of <<<<<<<, ======= and >>>>>>>"
    return malformed_file("git has marked a conflict here", at._replace(line=line), hint=hint)
