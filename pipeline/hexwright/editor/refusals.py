"""Errors as answers that the page can show."""

import logging

from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from hexwright.editor.sources.folder import LockedFileError
from hexwright.editor.sources.table_source import ReadOnlyError
from hexwright.export.findings.html.spots import ScriptData
from hexwright.findings import CallError, FindingError
from hexwright.formats.editing import CannotEditError

_BAD_REQUEST, _CONFLICT, _LOCKED, _OUR_FAULT = 400, 409, 423, 500


def describe_refusal(error: Exception) -> tuple[ScriptData, int]:
    """The answer and its status. It has a `message`, and for a read-only source what a CSV copy needs."""
    match error:
        case HTTPException():
            return {"message": error.description}, error.code or _BAD_REQUEST
        case ValidationError():
            first, *_ = error.errors()
            return {"message": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, _BAD_REQUEST
        case LockedFileError():
            return {"message": str(error)}, _LOCKED
        case ReadOnlyError():
            return describe_read_only(error), _CONFLICT
        case FindingError():
            hint = f"; {error.finding.hint}" if error.finding.hint else ""
            return {"message": f"{error}{hint}"}, _CONFLICT
        case CannotEditError() | CallError():
            return {"message": str(error)}, _CONFLICT
        case OSError():
            return {"message": f"{error.filename}: {error.strerror}"}, _CONFLICT
    logging.getLogger(__name__).error("The editor failed.", exc_info=error)
    return {"message": f"Hexwright itself failed ({type(error).__name__}); its window has more"}, _OUR_FAULT


def describe_read_only(error: ReadOnlyError) -> ScriptData:
    copy = {"path": error.key.path, "rows": error.key.model.__name__}
    return {"message": str(error), "file": error.file, "copy": copy}
