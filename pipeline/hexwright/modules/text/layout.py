"""Sharing a module's components out among files.

Which file a component is in goes by its kind and its name, never by its place in a list, so that an edit
moves nothing else.
"""

import posixpath
import zlib

from hexwright.files import make_file_name
from hexwright.formats.words import fold_file_name
from hexwright.modules.text.components import CONTAINS, NAMING_ATTRIBUTES, split_title
from hexwright.modules.text.names import INCLUDE, MODULE_FILE
from hexwright.modules.text.notes import Data

_PROTOTYPES = "Game Piece Prototype Definitions"
_MAPS = ("Map Window", "Private Window", "Player Hand", "Chart Map Window")
_ALWAYS_APART = ("Prototype Definition", *_MAPS)
_APART_UNLESS_EMPTY = (
    "Board", "Deck", "Panel", "Pull-down Menu", "Scrollable List", "Tabbed Panel", "Game Piece Palette",
    "Folder", "Deck Folder", "Global Property Folder", "Map Folder", "Prototype Folder", _PROTOTYPES,
)  # fmt: skip
# The folders for what lies directly in the module.
_SECTIONS = {_PROTOTYPES: "", "Game Piece Palette": "pieces", **dict.fromkeys(_MAPS, "maps")}
_OTHER_SECTION = "components"
# These two leave room within the 260 characters of a path on Windows.
_LONGEST_NAME, _DEEPEST_FOLDER = 30, 4
# Further in, the indent would take up much of a line.
_DEEPEST_IN_FILE = 5
# A list of more characters than this, some 800 lines, is cut into parts of about so many items.
_LONGEST_LIST, _ITEMS_IN_PART = 40_000, 24
# Keeps a part well within the limits of a YAML file, whatever its items are called.
_LONGEST_PART = 150_000


def share_out(module: Data) -> dict[str, Data]:
    """What each file holds, by its path. `module` is changed, and has `include` for what has left it."""
    sharing = _Sharing()
    sharing.add_file(MODULE_FILE, module)
    return sharing.files


class _Sharing:
    def __init__(self) -> None:
        self.files: dict[str, Data] = {}
        self._taken: set[str] = set()

    def add_file(self, path: str, component: Data) -> None:
        self.files[path] = {component: ""} if isinstance(component, str) else component
        self._share_children(component, path, depth=0)

    def _share_children(self, component: Data, file: str, depth: int) -> None:
        children = _list_children(component)
        is_top = file == MODULE_FILE and depth == 0
        leaving = []
        for index, child in enumerate(children):
            if _stands_apart(child, is_top or depth >= _DEEPEST_IN_FILE):
                leaving.append(index)
            else:
                self._share_children(child, file, depth + 1)
        # Of two with one name, the older keeps the plain file name.
        for index in sorted(leaving, key=lambda index: _rank_by_age(children[index])):
            child = children[index]
            path = self._choose_path(_choose_folder(child, file), _name_file(child), _find_gpid(child))
            self.add_file(path, child)
            children[index] = _include(path, file)
        if len(repr(children)) > _LONGEST_LIST and len(children) > 1:
            children[:] = [self._add_part(part, file) for part in _cut_into_parts(children)]

    def _add_part(self, part: list[Data], file: str) -> Data:
        """The item that includes a run of components. Their file lies beside `file`, so paths stay right."""
        first, *_ = part
        folder, name = posixpath.split(file.removesuffix(".yaml"))
        path = self._choose_path(
            folder, f"{name}.from-{_shorten(_find_gpid(first) or _name_file(first))}", ""
        )
        self.files[path] = {CONTAINS: part}
        return _include(path, file)

    def _choose_path(self, folder: str, name: str, gpid: str) -> str:
        stem = path = posixpath.join(folder, name)
        if gpid and fold_file_name(path) in self._taken:
            stem = path = f"{stem}-{_shorten(gpid)}"
        number = 1
        while fold_file_name(path) in self._taken:
            number += 1
            path = f"{stem}-{number}"
        self._taken.add(fold_file_name(path))
        return f"{path}.yaml"


def _cut_into_parts(children: list[Data]) -> list[list[Data]]:
    """Runs of children. Each child's own id decides whether one begins with it, so a new child moves none."""
    parts: list[list[Data]] = []
    length = 0
    for child in children:
        identity = _find_gpid(child) or _name_file(child)
        is_chosen = zlib.crc32(identity.encode()) % _ITEMS_IN_PART == 0
        if not parts or is_chosen or length > _LONGEST_PART:
            parts.append([])
            length = 0
        parts[-1].append(child)
        length += len(repr(child))
    return parts


def _stands_apart(component: Data, whatever_its_kind: bool) -> bool:
    title, _body = split_title(component)
    if title in _ALWAYS_APART:
        return True
    return bool(_list_children(component)) and (whatever_its_kind or title in _APART_UNLESS_EMPTY)


def _choose_folder(component: Data, parent_file: str) -> str:
    if parent_file == MODULE_FILE:
        title, _body = split_title(component)
        return _SECTIONS.get(title, _OTHER_SECTION)
    return "/".join(parent_file.removesuffix(".yaml").split("/")[:_DEEPEST_FOLDER])


def _name_file(component: Data) -> str:
    title, _body = split_title(component)
    if title == _PROTOTYPES:
        return "prototypes"
    if title == INCLUDE:
        return _shorten(posixpath.basename(component[INCLUDE]).removesuffix(".yaml"))
    if title == "Extension Element" and (children := _list_children(component)):
        return _name_file(children[0])
    fields = _get_fields(component)
    name = next((fields[key] for key in NAMING_ATTRIBUTES if fields.get(key)), "")
    return _shorten(name, otherwise=_shorten(title))


def _shorten(text: str, otherwise: str = "file") -> str:
    return make_file_name(make_file_name(text, otherwise)[:_LONGEST_NAME], otherwise)


def _find_gpid(component: Data) -> str:
    """The lowest id among its pieces, which is that of the oldest; empty if it has none."""
    gpids = [_get_fields(component).get("gpid", ""), *map(_find_gpid, _list_children(component))]
    return min(filter(None, gpids), key=lambda gpid: (len(gpid), gpid), default="")


def _rank_by_age(component: Data) -> tuple[bool, int, str]:
    gpid = _find_gpid(component)
    return not gpid, len(gpid), gpid


def _include(path: str, within: str) -> Data:
    return {INCLUDE: path.removeprefix(posixpath.dirname(within) + "/")}


def _get_fields(component: Data) -> Data:
    _title, body = split_title(component)
    return body if isinstance(body, dict) else {}


def _list_children(component: Data) -> list[Data]:
    children: list[Data] = _get_fields(component).get(CONTAINS, [])
    return children
