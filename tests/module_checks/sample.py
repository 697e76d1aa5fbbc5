"""A small sound module, as text that a test can break."""

import io
from xml.sax.saxutils import escape

from PIL import Image

from hexwright.vassal.archive import Metadata, zip_bytes
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import AddPiece, AddStack, SetBoards
from hexwright.vassal.keys import named_key
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import write_save
from hexwright.vassal.traits import encode_property_command, make_marker, make_trait
from support import ctrl

M, W = "VASSAL.build.module.", "VASSAL.build.widget."
GRID = f"{M}map.boardPicker.board."
METADATA = Metadata("Sample", "1")


def png(width, height):
    data = io.BytesIO()
    Image.new("L", (width, height)).save(data, "PNG")
    return data.getvalue()


UNIT = Piece(
    (
        make_trait("report", keys=[ctrl("F")], format="$location$ flips"),
        make_trait("obs", key=ctrl("M"), text="Mask", image="back.png", access="sides:Red"),
        make_trait("emb2", name="Step", images=["", "back.png"], up_text="Flip", up_key=ctrl("F")),
        make_trait("emb2", name="Hits", images=["", "back.png"], follow=True, followed="Size"),
        make_trait("sendto", text="Kill", key=ctrl("K"), map="Main", mode="Z", zone="Dead"),
        make_trait("return", text="Discard", key=ctrl("D"), deck="Events"),
        make_trait(
            "placemark", text="Dig", key=ctrl("G"), gpid="3", spec=f"{M}PieceWindow:Pieces/{W}PieceSlot:Fort"
        ),
        make_trait("macro", key=ctrl("T"), filter="{Size > 1}", send_keys=[named_key("score")]),
        make_trait(
            "setprop", name="Points", commands=[encode_property_command("", named_key("score"), "I", "1")]
        ),
        make_trait("calcProp", name="Double", expression="{Size * 2}"),
        make_trait("AreaOfEffect", shader="Fog"),
        make_marker({"Layer": "Units", "Size": "2"}),
        make_trait("piece"),
    )
)
GUARDS = Piece((make_trait("prototype", name="Unit"), make_trait("piece", image="front.png", name="Guards")))
FORT = Piece((make_trait("piece", image="front.png", name="Fort"),))
BUILD = f"""<VASSAL.build.GameModule name="Sample" version="1" VassalVersion="3.7.0" nextPieceSlotId="9">
<{M}BasicCommandEncoder/>
<{M}PlayerRoster><entry>Red</entry><entry>Blue</entry></{M}PlayerRoster>
<{M}properties.GlobalProperties><{M}properties.GlobalProperty name="Points"/></{M}properties.GlobalProperties>
<{M}PrototypesContainer>
<{M}PrototypeDefinition name="Unit">{escape(UNIT.slot_text())}</{M}PrototypeDefinition>
</{M}PrototypesContainer>
<{M}DiceButton name="Die" text="Roll"/>
<{M}ToolbarMenu text="Dice" menuItems="Roll"/>
<{M}Map mapName="Main">
<{M}map.BoardPicker><{M}map.boardPicker.Board name="Land" image="map.png"><{GRID}ZonedGrid>
<{GRID}HexGrid dx="60" dy="70" x0="40" y0="40"><{GRID}mapgrid.HexGridNumbering stagger="false"/>
</{GRID}HexGrid>
<{GRID}mapgrid.Zone name="Dead" path="300,0;400,0;400,99;300,99"/>
</{GRID}ZonedGrid></{M}map.boardPicker.Board></{M}map.BoardPicker>
<{M}map.PieceMover/><{M}map.KeyBufferer/><{M}map.MenuDisplayer/>
<{M}map.MapShader name="Fog"/>
<{M}map.LayeredPieceCollection property="Layer" layerOrder="Forts,Units"/>
<{M}map.DrawPile name="Events" x="350" y="200"/>
<{M}map.SetupStack name="Start" owningBoard="Land" useGridLocation="true" location="0202">
<{W}PieceSlot entryName="Guards" gpid="1">{GUARDS.slot_text()}</{W}PieceSlot>
</{M}map.SetupStack>
</{M}Map>
<{M}PieceWindow name="Pieces">
<{W}PieceSlot entryName="Fort" gpid="2">{FORT.slot_text()}</{W}PieceSlot>
</{M}PieceWindow>
<{M}PredefinedSetup name="June" file="june.vsav"/>
</VASSAL.build.GameModule>
"""
IMAGES = {"images/map.png": png(400, 300), "images/front.png": png(9, 9), "images/back.png": png(8, 8)}


def commands(x=100, y=145, map="Main", id="1", gpid="1", states=None):
    piece = GUARDS.expanded({"Unit": UNIT}).with_states(states or {}).placed(map, x, y, gpid)
    stack = AddStack(f"s{id}", Position(map, x, y), [id])
    return [AddPiece(id, piece), stack, SetBoards("Main", [BoardChoice("Land")])]


def save(listed=None):
    return write_save(commands() if listed is None else listed, METADATA)


def write_module(path, *edits, entries=None):
    """Each edit is a pair of old and new text for the build file. An entry set to None is left out."""
    build = BUILD
    for old, new in edits:
        assert old in build
        build = build.replace(old, new)
    files = {"buildFile.xml": build.encode(), "moduledata": METADATA.xml(), "june.vsav": save(), **IMAGES}
    files |= entries or {}
    path.write_bytes(zip_bytes({name: data for name, data in files.items() if data is not None}))
    return path


def write_extension(path, target, body, module="Sample"):
    build = f"""<{M}ModuleExtension module="{module}" extensionId="e" nextPieceSlotId="5">
<{M}ExtensionElement target="{target}">{body}</{M}ExtensionElement></{M}ModuleExtension>"""
    path.write_bytes(zip_bytes({"buildFile": build.encode()}))
    return path
