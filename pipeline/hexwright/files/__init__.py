"""Safe writing. Every output goes through here, so that no file is lost and none is left half written."""

from hexwright.files.guard import ALREADY_JUDGED, Guard, OutputKind, Verdict, protect
from hexwright.files.ledger import find_cache_folder
from hexwright.files.locks import FileInUseError
from hexwright.files.names import is_reserved, make_file_name
from hexwright.files.spreadsheets import encode_csv
from hexwright.files.writing import (
    remove_file,
    replace_folder,
    replacing,
    set_aside,
    sweep_drafts,
    write_file,
    write_folder,
    write_outputs,
)

__all__ = [
    "ALREADY_JUDGED",
    "FileInUseError",
    "Guard",
    "OutputKind",
    "Verdict",
    "encode_csv",
    "find_cache_folder",
    "is_reserved",
    "make_file_name",
    "protect",
    "remove_file",
    "replace_folder",
    "replacing",
    "set_aside",
    "sweep_drafts",
    "write_file",
    "write_folder",
    "write_outputs",
]
