"""A game as a VASSAL module."""

import re
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from lxml import etree

from hexwright.export.module import pages, toolbar, waiting
from hexwright.export.module.cards import add_cards
from hexwright.export.module.draft import SOLO, Draft, Progress, add, slug
from hexwright.export.module.prototypes import Prototypes
from hexwright.export.module.setups import Setups
from hexwright.export.module.tracks import add_tracks
from hexwright.export.module.units import add_palette
from hexwright.export.module.windows import add_hex_map
from hexwright.files import is_reserved
from hexwright.model.game import Game
from hexwright.model.in_play import SCENARIO
from hexwright.modules.piece_ids import FIRST_FREE_ID
from hexwright.vassal.archive import Metadata
from hexwright.vassal.saves import pack_save, saved_game
from hexwright.vassal.text import plain


def module_files(game: Game, cache: Path | None, progress: Progress) -> dict[str, bytes]:
    """The entries of the module's archive."""
    spec = game.spec
    metadata = Metadata(plain(spec.name), plain(spec.version), plain(spec.description or "").strip())
    root = etree.Element(
        "VASSAL.build.GameModule", name=metadata.name, version=metadata.version,
        description=metadata.description, VassalVersion=metadata.vassal_version,
        nextPieceSlotId=str(FIRST_FREE_ID),
    )  # fmt: skip
    draft = Draft(game, root, cache)
    _add_basics(draft)
    setups = _add_play_area(draft)
    _add_scenarios(draft, setups, metadata, progress)
    files = draft.rendered(progress)
    xml = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return {"buildFile.xml": xml, "moduledata": metadata.xml(), **dict(sorted(files.items()))}


def _add_scenarios(draft: Draft, setups: Setups, metadata: Metadata, progress: Progress) -> None:
    scenarios = draft.game.scenarios
    saves: dict[str, Future[bytes]] = {}
    with ThreadPoolExecutor(1) as packer:
        for number, scenario in enumerate(scenarios):
            progress("Writing scenarios", number, len(scenarios))
            game, file = saved_game(setups.commands(scenario)), save_name(scenario.name, saves)
            # One is compressed while the next is written, and no more are held.
            wait(saves.values())
            saves[file] = packer.submit(pack_save, game, metadata, plain(scenario.name))
            add(
                draft.root,
                "PredefinedSetup",
                name=plain(scenario.name),
                file=file,
                useFile=True,
                isMenu=False,
            )
    draft.files |= {file: save.result() for file, save in saves.items()}
    if scenarios:
        # With any set-up at all, VASSAL drops its own New Game.
        add(
            draft.root, "PredefinedSetup", name="New game, with no pieces set up", useFile=False, isMenu=False
        )


def save_name(scenario: str, taken: Iterable[str]) -> str:
    """Players see it in the title of every window, so it stays as near the scenario's name as is safe."""
    stem = re.sub(r"[^-A-Za-z0-9 ,.()]+", "-", scenario)[:80].strip("-., ")
    is_safe = stem and not is_reserved(stem) and f"{stem.lower()}.vsav" not in map(str.lower, taken)
    return f"{stem}.vsav" if is_safe else f"setup-{slug(scenario)}.vsav"


def _add_basics(draft: Draft) -> None:
    """What the engine would otherwise add for itself, too late for the rest to use."""
    root = draft.root
    add(root, "BasicCommandEncoder")
    add(root, "Chatter")
    add(
        root, "GlobalOptions", autoReport="Always", nonOwnerUnmaskable="Never", chatterHTMLSupport="Never",
        inventoryForAll="Never", storeLeadingZeroIntegersAsStrings=True, sendToLocationMoveTrails="Never",
        playerIdFormat="$playerName$",
    )  # fmt: skip
    add(root, "Documentation")
    roster = add(root, "PlayerRoster", buttonText="Side", buttonToolTip="Change sides, or become an observer")
    for side in dict.fromkeys([*draft.sides.values(), SOLO]):
        etree.SubElement(roster, "entry").text = side
    add(root, "PrototypesContainer")


def _add_play_area(draft: Draft) -> Setups:
    """In the order of the toolbar's buttons."""
    prototypes = Prototypes(draft)
    grids = {name: add_hex_map(draft, map) for name, map in draft.game.maps.items()}
    pieces = add_palette(draft, prototypes)
    boxes = waiting.add_boxes(draft)
    tracks = add_tracks(draft, prototypes)
    arrivals = waiting.add_arrivals(draft)
    waiting.add_dead_piles(draft, prototypes)
    piles = add_cards(draft, prototypes)
    pages.add_charts(draft)
    toolbar.add_shading_switches(draft)
    toolbar.add_property(draft, SCENARIO)
    toolbar.add_notes_and_inventory(draft)
    toolbar.add_dice(draft)
    toolbar.add_turn_tracker(draft)
    prototypes.write()
    pages.add_help(draft)
    return Setups(draft, prototypes.pieces, pieces, grids, boxes, arrivals, piles, tracks)
