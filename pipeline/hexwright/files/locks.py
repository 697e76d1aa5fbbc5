"""Files that another program holds open, which Windows lets nobody replace."""

import errno
import os
from pathlib import Path

_VASSAL_SUFFIXES = (".vmod", ".vmdx", ".vsav", ".vlog")


class FileInUseError(PermissionError):
    """An output is ready, and the old file will not give way to it."""

    def __init__(self, path: Path) -> None:
        if not os.access(path, os.W_OK):
            advice = "it is read-only, or not yours to change"
        elif path.is_dir() or path.suffix.lower() in _VASSAL_SUFFIXES:
            advice = "it seems to be open in VASSAL; close it there"
        else:
            advice = "it seems to be open in another program; close it there"
        super().__init__(errno.EACCES, f"cannot be replaced, since {advice}", str(path))

    def is_over(self) -> bool:
        """Whether the file seems free now. Renaming it to itself is harmless, and fails while it is held."""
        path = Path(self.filename)
        try:
            path.replace(path)
        except OSError as error:
            return isinstance(error, FileNotFoundError)
        return os.access(path, os.W_OK)
