"""A pack, back from its file."""

from pathlib import Path

from pydantic import ValidationError

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.text import read_text
from hexwright.limits import FILE_BYTES
from hexwright.model.pack import Pack


def read_pack(path: Path) -> Pack:
    name = path.as_posix()
    try:
        return Pack.model_validate_json(read_text(path, name, [], limit=FILE_BYTES))
    except ValidationError as failure:
        error = failure.errors()[0]
        at = Source(name, None, ".".join(map(str, error["loc"])) or None)
        raise FindingError(malformed_file(f"this is not a pack of format 1: {error['msg']}", at)) from None
