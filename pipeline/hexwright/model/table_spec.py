"""How game.yaml names a table."""

import codecs
from typing import Annotated

from pydantic import AfterValidator

from hexwright.model.base import Spec
from hexwright.model.values import Name


def _encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise ValueError("should be an encoding such as utf-8, cp1252 or cp1251") from None
    return codecs.lookup(name).name


class FileSpec(Spec):
    """A file's path, or that with its encoding."""

    shorthand = "file"

    file: Name
    """Relative to the YAML file that names it."""
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None
    """Needed only if it is neither Unicode nor Windows-1252."""


class TableSpec(FileSpec):
    """A table's path, or that with how to read it."""
