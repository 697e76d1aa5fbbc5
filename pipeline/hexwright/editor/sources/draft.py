"""One edit while it is made: the new contents of files, of which none is written yet."""

import itertools
import posixpath
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from hexwright.editor.sources.folder import FileChange, GameFolder
from hexwright.editor.sources.keys import GameKeys, KeyValue
from hexwright.editor.sources.table_opening import TableOpener
from hexwright.editor.sources.table_source import SourceKey, TableSource
from hexwright.editor.sources.tables import GameTable
from hexwright.files import make_file_name
from hexwright.findings import Source
from hexwright.findings.diagnostics import KeyPath
from hexwright.formats.editing import CannotEditError
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Node, list_items
from hexwright.limits import Limit
from hexwright.model.game import Game
from hexwright.model.rows import Row


class Draft:
    """A path is the keys that lead to a value in game.yaml, such as ("maps", "Main", "hexes").

    Every method raises CannotEditError, in a maker's words, for a change that would lose something."""

    def __init__(self, folder: GameFolder, require_game: Callable[[], Game]) -> None:
        self.root = folder.root
        self._folder = folder
        self._require_game = require_game
        self._before: dict[str, bytes | None] = {}
        self._whole_files: dict[str, bytes] = {}
        self._opener = TableOpener(folder, self.read_file)
        self._tables: dict[KeyPath, GameTable] = {}

    @cached_property
    def game(self) -> Game:
        """The game as it was before this edit, errors and all."""
        return self._require_game()

    def get_key(self, path: KeyPath) -> Node | None:
        """The value as it is written: a text, a list or a mapping. None if no file has it."""
        return self._keys.get(path)

    def set_key(self, path: KeyPath, value: KeyValue) -> None:
        """Set a key in whichever file holds it, with any keys that lead to it. None removes it."""
        self._keys.set(path, value)

    def rename_key(self, path: KeyPath, new_key: str) -> None:
        """Give the last key of the path another text. Its value and its place stay."""
        self._keys.rename(path, new_key)

    def spell_path(self, name: str, path: KeyPath) -> str:
        """A file's name as the key at `path` must give it, which is from the YAML file that holds the key."""
        return posixpath.relpath(f"/{name}", posixpath.dirname(f"/{self._keys.find_holder(path)}"))

    def replace_table(self, path: KeyPath, name: str, properties: Sequence[str]) -> None:
        """Name another file in place of the table at `path`, which ends with its place among its key's files.

        If an included file outside the folder names it, game.yaml takes over that key."""

        def spell(file: str) -> KeyValue:
            return {"file": file, "properties": properties} if properties else file

        if self._folder.holds(self._keys.find_holder(path)):
            self.set_key(path, spell(self.spell_path(name, path)))
            return
        *key, place = path
        tables = list(map(_spell_from_root, self._list_files(tuple(key))))
        tables[int(place)] = spell(name)
        # A lone mapping would be merged with the included one.
        self._keys.override(tuple(key), name if tables == [name] else tables)

    def open_table(self, path: KeyPath, model: type[Row], new_file: str = "") -> GameTable:
        """The table under a key. Its first row makes the key, and a file named like `new_file` or the key."""
        if path not in self._tables:
            sources = []
            for place, written in enumerate(self._list_files(path)):
                sources.append(self._opener.open(written, SourceKey((*path, place), model)))
            create = partial(self._create_table, path, model, new_file or f"{path[-1]}.csv")
            self._tables[path] = GameTable(sources, create)
        return self._tables[path]

    def read_file(self, name: str) -> bytes | None:
        """A file as it was before this edit, or as `write_file` has left it."""
        if name not in self._before:
            self._before[name] = self._folder.read(name)
        return self._whole_files.get(name, self._before[name])

    def read_own_file(self, name: str, limit: Limit) -> bytes:
        """A file that the game does not name, and that must therefore lie inside its folder."""
        path = self.root / name
        if name not in self._whole_files:
            if not self._folder.holds(name) or not path.is_file():
                raise CannotEditError(f"the game's folder has no {name}")
            limit.enforce(path.stat().st_size, Source(name))
        return self.read_file(name) or b""

    def write_file(self, name: str, content: bytes) -> None:
        """Give a whole file these contents. For game.yaml, do so before any key is read or set."""
        self.read_file(name)
        self._whole_files[name] = content

    def add_file(self, wanted: str, content: bytes, folder: str = "") -> str:
        """Add a file with a safe and free name like `wanted`, which may be the user's, and give that name."""
        name = self._choose_free_name(wanted, folder)
        self.write_file(name, content)
        return name

    def find_added_file(self, written: str, path: KeyPath) -> bytes | None:
        """The contents of a file that this edit adds, by its name as the key at `path` gives it."""
        for name, content in self._whole_files.items():
            if self.spell_path(name, path) == written:
                return content
        return None

    def list_changes(self) -> list[FileChange]:
        """The files that differ. YAML comes last, so that it never names a file that is not there yet."""
        contents = dict(self._whole_files)
        for name, csv in self._opener.open_files.items():
            contents[name] = csv.encode()
        if "_keys" in vars(self):
            for name, content in self._keys.list_changed().items():
                contents.pop(name, None)
                contents[name] = content
        changes = [FileChange(name, self._before[name], content) for name, content in contents.items()]
        return [change for change in changes if change.before != change.after]

    @cached_property
    def _keys(self) -> GameKeys:
        return GameKeys(SourceFiles(self.root), self.read_file)

    def _list_files(self, path: KeyPath) -> list[Node]:
        written = self.get_key(path)
        return list_items(written) if written else []

    def _create_table(self, path: KeyPath, model: type[Row], wanted: str, columns: list[str]) -> TableSource:
        name = self.add_file(wanted, b"")
        key = SourceKey((*path, len(self._list_files(path))), model)
        self.set_key(key.path, self.spell_path(name, path))
        known = [column for column in columns if column in model.list_columns()]
        return self._opener.create(name, list(dict.fromkeys([*known, *model.list_required_columns()])), key)

    def _choose_free_name(self, wanted: str, folder: str) -> str:
        stem, ending = (make_file_name(part, "file") for part in posixpath.splitext(wanted))
        taken = {name.casefold() for name in self._whole_files}
        taken.update(posixpath.join(folder, path.name).casefold() for path in (self.root / folder).glob("*"))
        for number in itertools.count(1):
            suffix = f"-{number}" if number > 1 else ""
            name = posixpath.join(folder, f"{stem}{suffix}.{ending}")
            if name.casefold() not in taken:
                break
        return name


def _spell_from_root(table: Node) -> KeyValue:
    """A table's entry in an included file, as game.yaml would have to give it."""
    if isinstance(table, Entries):
        return {key: _spell_from_root(value) if key == "file" else value for key, value in table.items()}
    written = str(table).replace("\\", "/")
    return posixpath.normpath(posixpath.join(posixpath.dirname(table.source.file), written))
