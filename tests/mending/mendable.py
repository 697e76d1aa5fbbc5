"""A small module with a set-up, made of parts that a test chooses."""

import json
from xml.sax.saxutils import escape

from hexwright.modules.opening import read_module
from hexwright.vassal.archive import Metadata, zip_bytes
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import AddPiece, SetBoards
from hexwright.vassal.pieces import Piece
from hexwright.vassal.saves import write_save
from hexwright.vassal.traits import make_trait
from support import DATA, run

M, W = "VASSAL.build.module.", "VASSAL.build.widget."
BOARD = f"{M}map.boardPicker."
METADATA = Metadata("Raid", "1")
IMAGE = (DATA / "modules" / "apostrophe-kept" / "module" / "images" / "unit.png").read_bytes()


def piece(name, *traits, image="unit.png"):
    return Piece((*traits, make_trait("piece", name=name, image=image)))


def slot(gpid, defined):
    text = escape(defined.slot_text())
    return f'<{W}PieceSlot entryName="{defined.name}" gpid="{gpid}">{text}</{W}PieceSlot>'


def prototype(name, *traits):
    text = escape(piece("", *traits, image="").slot_text())
    return f'<{M}PrototypeDefinition name="{name}">{text}</{M}PrototypeDefinition>'


def add(id, gpid, saved):
    return AddPiece(str(id), saved.placed("Main", 50 + id, 50, str(gpid)))


def save(*commands):
    return write_save([SetBoards("Main", [BoardChoice("Land")]), *commands], METADATA)


def write_module(path, slots="", commands=(), prototypes="", on_map="", more="", entries=None):
    build = f"""<VASSAL.build.GameModule name="Raid" version="1" VassalVersion="3.7.0" nextPieceSlotId="20">
<{M}BasicCommandEncoder/><{M}Chatter/><{M}GlobalOptions/>
<{M}PlayerRoster><entry>Red</entry><entry>Blue</entry></{M}PlayerRoster>
<{M}PrototypesContainer>{prototypes}</{M}PrototypesContainer>
<{M}Map mapName="Main"><{M}map.BoardPicker><{BOARD}Board name="Land" width="400" height="400">
<{BOARD}board.ZonedGrid><{BOARD}board.mapgrid.Zone name="Dead" path="300,0;400,0;400,99;300,99">
<{M}properties.ZoneProperty name="Losses" initialValue="0"/></{BOARD}board.mapgrid.Zone>
</{BOARD}board.ZonedGrid></{BOARD}Board><setup>MainBoardPicker\tLand\t0\t0</setup></{M}map.BoardPicker>
<{M}map.StackMetrics/><{M}map.PieceMover/><{M}map.KeyBufferer/><{M}map.MenuDisplayer/>{on_map}</{M}Map>
<{M}PieceWindow name="Pieces"><{W}ListWidget entryName="All">{slots}</{W}ListWidget></{M}PieceWindow>
<{M}PredefinedSetup name="June" file="june.vsav" useFile="true" isMenu="false"/>{more}
</VASSAL.build.GameModule>"""
    files = {"buildFile.xml": build.encode(), "moduledata": METADATA.xml(), "june.vsav": save(*commands)}
    path.write_bytes(zip_bytes(files | {"images/unit.png": IMAGE} | (entries or {})))
    return path


def write_extension(path, body, target=f"{M}PieceWindow:Pieces/{W}ListWidget:All"):
    build = f"""<{M}ModuleExtension module="Raid" extensionId="e" nextPieceSlotId="5">
<{M}ExtensionElement target="{target}">{body}</{M}ExtensionElement></{M}ModuleExtension>"""
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(zip_bytes({"buildFile": build.encode()}))
    return path


def change(command, path, *arguments):
    """Run `fix` or `rename`, and give the file written and the account."""
    out = path.parent / "out" / path.name
    result = run(command, path, *arguments, "-o", out, "--format", "json", "--force")
    assert result.exit_code == 0, result.output
    return out, json.loads(result.stdout)


def read_setup(module):
    with read_module(module) as opened:
        return opened.setup_save(opened.setups[0])
