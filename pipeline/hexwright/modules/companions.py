"""Finding the module that a save or an extension belongs to, and the extensions of a module."""

from contextlib import suppress
from pathlib import Path

from hexwright.findings import CallError, FindingError
from hexwright.modules.opening import is_module, is_save, read_extended_name, read_module, read_save

# VASSAL loads the extensions of Game.vmod from the folder Game_ext.
_EXTENSIONS_ENDING = "_ext"


def choose_module(path: Path, given: Path | None) -> Path | None:
    """The module of a save or an extension: the one given, or else the only one of its name that is near.

    Raises CallError if what is given is no module, or if `path` is a module itself.
    """
    wanted = _read_wanted_name(path)
    if given is not None:
        given.stat()
        if wanted is None:
            raise CallError(f"--module is for saves and extensions, and {path} is neither")
        if not is_module(given) or read_extended_name(given) is not None:
            raise CallError(f"{given} is not a module")
        return given
    if not wanted:
        return None
    folder = path.resolve().parent
    near = sorted(folder.glob("*.vmod"))
    if folder.name.endswith(_EXTENSIONS_ENDING):
        near = [folder.with_name(folder.name.removesuffix(_EXTENSIONS_ENDING) + ".vmod")]
    match [other for other in near if _is_module_named(other, wanted)]:
        case [module]:
            return module
    return None


def list_extensions(module: Path) -> list[Path]:
    """A module's extensions: those in its folder for them, switched off or not, and those beside it."""
    module = module.resolve()
    in_folder = module.with_name(module.stem + _EXTENSIONS_ENDING).rglob("*")
    extensions = [path for path in sorted(in_folder) if path.is_file() and is_module(path)]
    with read_module(module) as opened:
        name = opened.name
    for path in sorted(module.parent.glob("*.vmdx")):
        with suppress(FindingError):
            if path != module and is_module(path) and read_extended_name(path) in (name, ""):
                extensions.append(path)
    return extensions


def _read_wanted_name(path: Path) -> str | None:
    """The name of its module, which is empty if it gives none. None for a module."""
    if not is_save(path):
        return read_extended_name(path)
    metadata = read_save(path).metadata
    return metadata.name if metadata else ""


def _is_module_named(path: Path, name: str) -> bool:
    with suppress(FindingError):
        if is_module(path):
            with read_module(path) as module:
                return not module.is_extension and module.name == name
    return False
