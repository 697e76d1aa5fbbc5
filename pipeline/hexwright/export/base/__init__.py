"""A game on top of its base module: all that is there stays, and only what the tables define changes."""

from pathlib import Path

from lxml import etree

from hexwright.export.base.at_start import Stacks
from hexwright.export.base.pieces import update_pieces
from hexwright.export.base.placing import Placing
from hexwright.export.base.saves import new_save, updated_save
from hexwright.export.module import pages, save_name, toolbar, waiting
from hexwright.export.module.draft import ARRIVALS, BOXES, Draft, Progress, add
from hexwright.export.module.grids import BOARD
from hexwright.export.module.windows import board_choice
from hexwright.export.module.zones import add_shading, add_zone, rectangle
from hexwright.model.base_module import Base
from hexwright.model.game import Game
from hexwright.modules.contents import Contents, cell
from hexwright.modules.opening import read_module
from hexwright.modules.piece_ids import FIRST_FREE_ID
from hexwright.vassal.archive import Metadata, escapes, parse_xml
from hexwright.vassal.images import find_entry
from hexwright.vassal.module import Module
from hexwright.vassal.text import plain


def based_files(game: Game, base: Base, cache: Path | None, progress: Progress) -> dict[str, bytes]:
    """The entries of the module's archive."""
    with read_module(game.folder / base.file) as module:
        contents, draft = Contents(module, base.imported), Draft(game, module.root.element, cache)
        # Read them all before any element changes.
        setups = {s: contents.setup(base.copies.get(s.name, s.name)) for s in game.scenarios}
        gpids = {slot.gpid for slot in module.slots}
        metadata = _renamed(draft, module, base)
        pieces = update_pieces(draft, base, contents)
        boxes = waiting.add_boxes(draft) if game.boxes else {}
        arrivals = waiting.add_arrivals(draft)
        windows = {name: _own_window(draft, module, name) for name in (ARRIVALS, BOXES)}
        placing = Placing(base, pieces, module.prototypes, boxes, arrivals, windows)
        for number, (scenario, setup) in enumerate(setups.items()):
            progress("Writing scenarios", number, len(setups))
            if setup is None:
                _put_setup(draft, contents, scenario.name, new_save(module, scenario, placing, metadata))
            elif setup.save is None:
                Stacks(draft, module, setup, placing).apply(placing.changes(scenario, setup))
            elif (save := updated_save(contents, setup, placing, scenario)) or scenario.name in base.copies:
                _put_setup(draft, contents, scenario.name, save or setup.save.to_bytes())
        for name, component in contents.predefined.items() if base.edits else ():
            other = None if component.get("file") in base.refreshed else contents.setup(name)
            if other and (save := updated_save(contents, other, placing, None)):
                _put_setup(draft, contents, name, save)
        if any(element.get("gpid") not in gpids for element in draft.root.iterfind(".//*[@gpid]")):
            draft.root.set("nextPieceSlotId", str(FIRST_FREE_ID))
        _add_overlays(draft, module, base)
        pages.add_charts(draft)
        pages.add_rules(draft)
        return {**module.archive, module.build_file: module.build_xml(), **draft.rendered(progress)}


def _renamed(draft: Draft, module: Module, base: Base) -> Metadata:
    changes = {key: plain(value) for key, value in (("name", base.name), ("version", base.version)) if value}
    for key, value in changes.items():
        draft.root.set(key, value)
    entry = "extensiondata" if base.is_extension else "moduledata"
    if changes and entry in module.archive:
        data = parse_xml(module.archive[entry], module.archive.source(entry))
        for element in data.iterchildren(*changes):
            element.text = changes[element.tag]
        draft.files[entry] = etree.tostring(data, encoding="UTF-8", xml_declaration=True)
    return Metadata(changes.get("name", module.name), changes.get("version", module.version))


def _own_window(draft: Draft, module: Module, name: str) -> str:
    """Renames a window that was added, if the base has a map of its name. Saves know maps by name."""
    free = name
    while module.map(free):
        free = f"More {free}"
    theirs = [window.component.element for window in module.maps]
    for window in draft.root.iterfind(f"*[@mapName='{name}']"):
        if window not in theirs:
            window.set("mapName", free)
            for setup in window.iter("setup"):
                setup.text = board_choice(free, name).encode()
    return free


def _put_setup(draft: Draft, contents: Contents, name: str, save: bytes) -> None:
    """In the file of the base's set-up of that name, or else as a new one."""
    module, component = contents.module, contents.component(name)
    if component and not escapes(file := component.get("file")):
        draft.files[find_entry(file, module.files) or file] = save
        return
    if draft.root.find("VASSAL.build.module.PredefinedSetup") is None and not module.all("PredefinedSetup"):
        # With any set-up at all, VASSAL drops its own New Game.
        add(draft.root, "PredefinedSetup", name="New game", useFile=False, isMenu=False)
    file = save_name(name, [*module.archive, *draft.files])
    draft.files[file] = save
    add(draft.root, "PredefinedSetup", name=plain(name), file=file, useFile=True, isMenu=False)


def _add_overlays(draft: Draft, module: Module, base: Base) -> None:
    game = draft.game
    shaded = {hex.map for hexes in game.territories(1).rightful.values() for hex in hexes}
    for window in module.maps:
        if (name := cell(window.name)) not in shaded:
            continue
        board = next(c for c in window.board_components if c.get("name") == base.boards[name])
        grid = next((child for child in board.children if child.kind.endswith("Grid")), None)
        zoned = grid.element if grid and grid.kind == "ZonedGrid" else add(board.element, BOARD + "ZonedGrid")
        if grid and grid.element is not zoned:
            zoned.append(grid.element)
        # A nameless zone before ours keeps each piece's location and zone as they were.
        everywhere = rectangle(0, 0, *game.maps[name].size)
        add_zone(zoned, "", everywhere, locationFormat="$gridLocation$", useParentGrid=True)
        add_shading(game, zoned, game.maps[name])
    if shaded - {""}:
        toolbar.add_shading_switches(draft)
