"""A game as a new module."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from lxml import etree

from hexwright.export.module import holding_windows, pages, toolbar
from hexwright.export.module.aids_menu import add_aids_help, add_aids_menu
from hexwright.export.module.boxes import Boxes, add_boxes
from hexwright.export.module.builder import ModuleBuilder, Progress
from hexwright.export.module.cards import add_cards
from hexwright.export.module.charts import add_charts
from hexwright.export.module.condition_buttons import add_condition_buttons
from hexwright.export.module.cups import add_cup_buttons, add_cups
from hexwright.export.module.dead_piles import add_dead_piles, plan_dead_piles
from hexwright.export.module.dice import add_dice
from hexwright.export.module.drawing_layers import add_drawing_layers
from hexwright.export.module.elements import add
from hexwright.export.module.inventory import add_inventory
from hexwright.export.module.left_to_players import report_left_to_players
from hexwright.export.module.map_windows import add_maps
from hexwright.export.module.markers import MarkerMaker, tie_turn_counter
from hexwright.export.module.move_reports import add_move_reports
from hexwright.export.module.names import name_save_file
from hexwright.export.module.opening_view import add_opening_views
from hexwright.export.module.palette import add_palette
from hexwright.export.module.piece_buttons import add_piece_buttons
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.pieces.units import PieceBuilder
from hexwright.export.module.play_aids import add_play_aids
from hexwright.export.module.roster import add_roster
from hexwright.export.module.scenarios import ScenarioWriter
from hexwright.export.module.shading_menus import add_shading_switches
from hexwright.export.module.toolbar_fit import fit_toolbar
from hexwright.export.module.tracks import add_tracks
from hexwright.findings import Finding
from hexwright.model.game import Game
from hexwright.model.in_play import SCENARIO
from hexwright.modules.piece_ids import FIRST_FREE_ID
from hexwright.vassal.archive import Metadata
from hexwright.vassal.saves import encode_saved_game, pack_save
from hexwright.vassal.text import guard_text


def build_new_module(
    game: Game, cache: Path | None, progress: Progress
) -> tuple[dict[str, bytes], list[Finding]]:
    """The entries of the module's archive, and what there is to say of its aids to play."""
    metadata = Metadata(
        guard_text(game.name), guard_text(game.version), guard_text(game.description or "").strip()
    )
    root = etree.Element(
        "VASSAL.build.GameModule", name=metadata.name, version=metadata.version,
        description=metadata.description, VassalVersion=metadata.vassal_version,
        nextPieceSlotId=str(FIRST_FREE_ID),
    )  # fmt: skip
    builder = ModuleBuilder(game, root, cache)
    _add_basics(builder)
    writer = _add_windows(builder)
    add_opening_views(builder)
    _add_toolbar(builder)
    pages.add_help(builder)
    add_aids_help(builder)
    _add_scenarios(builder, writer, metadata, progress)
    files = builder.render_files(progress)
    xml = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    entries = {"buildFile.xml": xml, "moduledata": metadata.xml(), **dict(sorted(files.items()))}
    return entries, list(report_left_to_players(builder))


def _add_basics(builder: ModuleBuilder) -> None:
    """Add what the engine would otherwise add for itself, too late for the rest to use."""
    root = builder.root
    add(root, "BasicCommandEncoder")
    add(root, "Chatter")
    add(
        root, "GlobalOptions", autoReport="Always", nonOwnerUnmaskable="Never", chatterHTMLSupport="Never",
        inventoryForAll="Never", storeLeadingZeroIntegersAsStrings=True, sendToLocationMoveTrails="Never",
        playerIdFormat="$playerName$",
    )  # fmt: skip
    add(root, "Documentation")
    add_roster(builder)
    add(root, "PrototypesContainer")


def _add_windows(builder: ModuleBuilder) -> ScenarioWriter:
    """Add all that holds pieces, in the toolbar's order, and give what writes scenarios for them."""
    game = builder.game
    prototypes = Prototypes(builder)
    dead_piles = plan_dead_piles(builder, game.units.values())
    grids = add_maps(builder)
    piece_builder = PieceBuilder(builder, prototypes, dead_piles)
    boxes = Boxes(builder)
    markers = MarkerMaker(builder, prototypes, piece_builder, boxes).add_all()
    as_markers = {marker.unit: marker.piece for marker in markers}
    pieces = {id: as_markers.get(id) or piece_builder.build(unit) for id, unit in game.units.items()}
    add_palette(builder, pieces, markers)
    add_boxes(builder)
    tracks = add_tracks(builder, prototypes)
    arrivals = holding_windows.add_arrivals(builder)
    add_dead_piles(builder, dead_piles)
    piles = add_cards(builder, prototypes) + add_cups(builder, boxes, pieces)
    add_move_reports(builder, [marker.piece.name for marker in markers])
    add_drawing_layers(builder)
    prototypes.write()
    return ScenarioWriter(
        builder, prototypes.definitions, pieces, grids, boxes, arrivals, piles, tracks, markers
    )


def _add_toolbar(builder: ModuleBuilder) -> None:
    add_charts(builder)
    reshade = add_shading_switches(builder)
    add_condition_buttons(builder)
    add_cup_buttons(builder)
    add_piece_buttons(builder)
    toolbar.add_property(builder, SCENARIO)
    turn_listeners = add_play_aids(builder, reshade)
    add_aids_menu(builder)
    toolbar.add_notes(builder)
    add_inventory(builder)
    add_dice(builder)
    toolbar.add_turn_tracker(builder, turn_listeners)
    tie_turn_counter(builder)
    fit_toolbar(builder)


def _add_scenarios(
    builder: ModuleBuilder, writer: ScenarioWriter, metadata: Metadata, progress: Progress
) -> None:
    """Add a saved game for each scenario, and its entry in the menu of new games."""
    scenarios = builder.game.scenarios
    if not scenarios:
        return
    saves: dict[str, Future[bytes]] = {}
    with ThreadPoolExecutor(1) as packer:
        for number, scenario in enumerate(scenarios):
            progress("Writing scenarios", number, len(scenarios))
            name, file = guard_text(scenario.name), name_save_file(scenario.name, saves)
            content = encode_saved_game(writer.write_commands(scenario))
            # They are joined and compressed one at a time, while the next are written.
            saves[file] = packer.submit(pack_save, content, metadata, name)
            add(builder.root, "PredefinedSetup", name=name, file=file, useFile=True, isMenu=False)
    builder.files |= {file: save.result() for file, save in saves.items()}
    # With any set-up at all, VASSAL drops its own New Game.
    add(builder.root, "PredefinedSetup", name="New game, with no pieces set up", useFile=False, isMenu=False)
