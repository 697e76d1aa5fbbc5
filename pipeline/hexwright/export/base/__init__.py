"""A game on top of its base module: all that is there stays, and only what the tables define changes."""

from pathlib import Path

from lxml import etree

from hexwright.export.base.overlays import add_overlays
from hexwright.export.base.pieces import add_new_pieces, edit_pieces
from hexwright.export.base.placing import PiecePlacer
from hexwright.export.base.refresh_report import report_refreshing
from hexwright.export.base.setups import SetupUpdater
from hexwright.export.module import holding_windows, pages
from hexwright.export.module.aids_menu import add_aids_help, add_aids_menu
from hexwright.export.module.boxes import add_boxes
from hexwright.export.module.builder import ModuleBuilder, Progress
from hexwright.export.module.charts import add_charts
from hexwright.export.module.condition_buttons import add_condition_buttons
from hexwright.export.module.cover import add_cover
from hexwright.export.module.dead_piles import add_dead_piles, plan_dead_piles
from hexwright.export.module.left_to_players import report_left_to_players
from hexwright.export.module.piece_buttons import add_piece_buttons
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.pieces.units import PieceBuilder
from hexwright.export.module.play_aids import add_play_aids
from hexwright.findings import Finding, Source
from hexwright.model.base_module import BaseModule
from hexwright.model.game import Game
from hexwright.modules.contents import ModuleIndex, open_index
from hexwright.modules.piece_ids import FIRST_FREE_ID
from hexwright.modules.refreshing import RefreshLog
from hexwright.vassal.archive import Metadata, parse_xml
from hexwright.vassal.module import Module
from hexwright.vassal.text import guard_text


def build_on_base(
    game: Game, base: BaseModule, cache: Path | None, progress: Progress
) -> tuple[dict[str, bytes], list[Finding]]:
    """The entries of the module's archive, and what there is to say of the set-ups that were refreshed."""
    log = RefreshLog()
    with open_index(game.folder, base.file, base.extends, base.imported) as index:
        module = index.module
        builder = ModuleBuilder(game, module.root.element, cache, module)
        metadata = _rename(builder, module, base)
        placer = _add_pieces_and_windows(builder, base, index)
        SetupUpdater(builder, index, placer, metadata, log).update_all(progress)
        _reserve_new_gpids(builder, module)
        add_overlays(builder, module, base)
        add_condition_buttons(builder)
        add_piece_buttons(builder)
        add_charts(builder)
        add_play_aids(builder)
        add_aids_menu(builder)
        add_aids_help(builder)
        if game.cover:
            add_cover(builder)
        pages.add_rules(builder)
        files = {**module.archive, module.build_file: module.build_xml(), **builder.render_files(progress)}
    return files, [*report_refreshing(log, Source(base.file)), *report_left_to_players(builder)]


def _rename(builder: ModuleBuilder, module: Module, base: BaseModule) -> Metadata:
    """Set the module's name and version where the game changes them, and give the two as they then are."""
    wanted = {"name": base.name, "version": base.version}
    changes = {key: guard_text(value) for key, value in wanted.items() if value}
    for key, value in changes.items():
        builder.root.set(key, value)
    entry = "extensiondata" if base.is_extension else "moduledata"
    if changes and entry in module.archive:
        data = parse_xml(module.archive[entry], module.archive.source(entry))
        for element in data.iterchildren(*changes):
            element.text = changes[element.tag]
        builder.files[entry] = etree.tostring(data, encoding="UTF-8", xml_declaration=True)
    return Metadata(changes.get("name", module.name), changes.get("version", module.version))


def _add_pieces_and_windows(builder: ModuleBuilder, base: BaseModule, index: ModuleIndex) -> PiecePlacer:
    """Edit the base's pieces, add the new ones and their windows, and give what places them all."""
    game = builder.game
    new_units = [unit for unit in game.units.values() if base.find_slot(unit) is None]
    prototypes = Prototypes(builder)
    # A unit that names the base's prototypes is eliminated as they see fit.
    dead_piles = plan_dead_piles(builder, [unit for unit in new_units if not unit.prototypes])
    pieces = edit_pieces(builder, base, index)
    pieces |= add_new_pieces(builder, PieceBuilder(builder, prototypes, dead_piles), new_units)
    prototypes.write()
    boxes = add_boxes(builder)
    arrivals = holding_windows.add_arrivals(builder)
    add_dead_piles(builder, dead_piles)
    definitions = index.module.prototypes | prototypes.definitions
    return PiecePlacer(builder, base, pieces, definitions, boxes, arrivals)


def _reserve_new_gpids(builder: ModuleBuilder, module: Module) -> None:
    """If any piece was added, have VASSAL's editor take its next gpids (ids of pieces) clear of ours."""
    theirs = {slot.gpid for slot in module.slots}
    if any(element.get("gpid") not in theirs for element in builder.root.iterfind(".//*[@gpid]")):
        builder.root.set("nextPieceSlotId", str(FIRST_FREE_ID))
