"""A first draft of a game, from a maker's rulebooks, scans, counter sheets and tables.

Only what those files say is written. The rest is left as questions, which `check` repeats.
"""

import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hexwright.board.lattice import Point
from hexwright.documents import SUFFIXES
from hexwright.export.drafting.counters import add_counters
from hexwright.export.drafting.draft import SCHEMA_FILE, GameDraft
from hexwright.export.drafting.maps import add_maps
from hexwright.export.drafting.pictures import SeenPicture, is_one_counter, look_at_image, look_at_pdf
from hexwright.export.drafting.tables import TableDrafter
from hexwright.export.drafting.trial import DraftTrial
from hexwright.export.schemas import write_game_schema
from hexwright.export.starter import make_title
from hexwright.files import Guard, make_file_name, protect, write_outputs
from hexwright.findings import CallError, FindingError
from hexwright.formats.tables import WORKBOOK_SUFFIXES
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.model.game_spec import FORMAT
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.pictures import is_picture_file
from hexwright.resolve.printed_tables.listing import ListedTable, list_tables

_TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES, ".json")


@dataclass
class _Material:
    pictures: list[SeenPicture] = field(default_factory=list)
    counter_images: list[str] = field(default_factory=list)
    tables: list[ListedTable] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # why each file that was left out was


def draft_game(
    folder: Path,
    paths: Sequence[Path],
    points: Mapping[str, Point],
    other_files: Mapping[str, bytes],
    force: bool,
) -> GameDraft:
    """Write the draft and the other files into the folder, or nothing.

    `points` are labels of the first map, each with a pixel.
    Raises CallError if no file is of use, or if one is in the way and there is no `force`.
    """
    guard = Guard(paths, needs_force=True, force=force)
    protect([folder / GAME_FILE], guard)
    draft = GameDraft(folder)
    name = folder.resolve().name
    for key, value in (("format", str(FORMAT)), ("id", make_file_name(name)), ("name", make_title(name))):
        draft.add((key,), value)

    material = _read_material(draft, paths)
    has_labels = add_maps(draft, material.pictures, points)
    with tempfile.TemporaryDirectory() as scratch:
        tables = TableDrafter(DraftTrial(draft, Path(scratch)), has_labels)
        tables.add_tables(material.tables)
    add_counters(draft, material.pictures, material.counter_images, has_units="units" in tables.used)
    for document in material.documents:
        draft.add(("documents",), document)
    draft.questions += _ask_what_is_lacking(draft) + material.refusals

    files = {
        **draft.files,
        **other_files,
        SCHEMA_FILE: write_game_schema().encode(),
        GAME_FILE: draft.write_game_file().encode(),
    }
    write_outputs({folder / name: data for name, data in files.items() if name not in draft.in_place}, guard)
    return draft


def _read_material(draft: GameDraft, paths: Sequence[Path]) -> _Material:
    material = _Material()
    reasons = []
    distinct = {path.resolve(): path for path in paths}.values()
    # The files that lie in the folder keep their names, so they are named first.
    for path in sorted(distinct, key=lambda path: not path.resolve().is_relative_to(draft.folder.resolve())):
        if reason := _read_file(draft, material, path):
            reasons.append(f"{path.name}: {reason}")
            draft.account.append(f"{path.name}: left out")
            material.refusals.append(f"Does the game need {path.name}? It was left out, since {reason}.")
    if len(reasons) == len(distinct):
        raise CallError(f"nothing could be drafted from {'; '.join(reasons)}")
    return material


def _read_file(draft: GameDraft, material: _Material, path: Path) -> str | None:
    """Add what the file holds, or else give the reason why not."""
    suffix = path.suffix.lower()
    if not is_picture_file(path.name) and suffix not in (*SUFFIXES, *_TABLE_SUFFIXES):
        return "it is not named as a rulebook, a picture or a table is"
    name = ""
    try:
        data = read_bytes(path, path.name, FILE_BYTES)
        if is_picture_file(path.name) and is_one_counter(path.name, data):
            material.counter_images.append(draft.take_file(path, data, "images/"))
            return None
        name = draft.take_file(path, data)
        if is_picture_file(path.name):
            material.pictures.append(look_at_image(name, data))
        elif suffix == ".pdf":
            _read_pdf(draft, material, path, name)
        else:
            _read_tables(draft, material, path, name)
    except FindingError as error:
        draft.files.pop(name, None)
        return "; ".join(filter(None, (error.finding.message, error.finding.hint)))
    return None


def _read_pdf(draft: GameDraft, material: _Material, path: Path, name: str) -> None:
    seen = look_at_pdf(name, draft.files[name])
    material.pictures += seen.pictures
    if seen.pages_passed_over:
        draft.questions.append(
            f"Has {name} a map or counters in its middle? {seen.pages_passed_over} pages were passed over."
        )
    if seen.pictures and not seen.has_text:
        return
    # The words on a map or on counters line up as those of a table do.
    tables = [table for table in list_tables(path, name) if _find_page(table) not in seen.picture_pages]
    material.tables += tables
    if seen.has_prose or not seen.pictures:
        _add_document(draft, material, name)


def _find_page(table: ListedTable) -> int | None:
    page = re.match(r"page ([0-9]+)", table.at.where or "")
    return int(page.group(1)) if page else None


def _add_document(draft: GameDraft, material: _Material, name: str) -> None:
    material.documents.append(name)
    draft.account.append(f"{name}: a rule document")


def _read_tables(draft: GameDraft, material: _Material, path: Path, name: str) -> None:
    tables = list_tables(path, name)
    material.tables += tables
    is_one_list = len(tables) == 1 and tables[0].name is None
    if path.suffix.lower() in SUFFIXES and not is_one_list:
        _add_document(draft, material, name)
    elif not tables:
        draft.account.append(f"{name}: an empty table")


def _ask_what_is_lacking(draft: GameDraft) -> list[str]:
    given = {key for line in draft.lines for key in (line.keys[0], line.keys[-1])}
    questions = []
    if not any(line.keys[0] == "maps" and not line.is_held for line in draft.lines):
        questions.append("What is the map? Give it a `grid`, or a table of `spaces`, under `maps`.")
    if "sides" not in given:
        nations = ", and give each of the `nations` its `side`" if "nations" in given else ""
        questions.append(f"Who plays? List the `sides`{nations}.")
    if "units" not in given:
        questions.append("What are the pieces? Name a table of them under `units`.")
    if "scenarios" not in given:
        questions.append("Where do the units start? Name a set-up under `scenarios`.")
    if "anchors" in given and "hexes" not in given:
        questions.append(
            "What is the terrain of each hex? Name a table under `hexes`, or leave it to the scan."
        )
    if "combat" in given and "dice" not in given:
        questions.append("Which dice are rolled for combat? Unless `combat` names its `dice`, that is 1d6.")
    questions.append("How many turns are there, and which phases? Give them under `calendar`.")
    return questions
