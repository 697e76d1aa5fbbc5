"""Modules, extensions and saves, from lines that read as VASSAL's editor shows them.

    Main Map [Map Window]                       a component; those in it are indented below it
      Garrison [At-Start Stack]: x = 40         with attributes
    Guards [Single Piece]
      Delete: menu text = Remove, key = Ctrl+D  a trait, with the fields of vassal/trait_table.py
    images/guards.png                           an image in the archive

What the editor adds by itself, or insists on, is filled in.
"""

import itertools
import re
import zipfile
from dataclasses import dataclass, field

from lxml import etree

from hexwright.vassal.archive import Metadata, zip_bytes
from hexwright.vassal.commands import ALREADY_SET_UP, AddPiece, AddStack, Player
from hexwright.vassal.keys import named_key, parse_keystroke
from hexwright.vassal.pieces import Piece
from hexwright.vassal.saves import obfuscate, pack_save, write_save
from hexwright.vassal.trait_table import TRAITS
from hexwright.vassal.traits import encode_property_command, make_marker, make_trait
from module_checks.sample import GRID, M, W, png

CLASSES = {
    "At-Start Stack": f"{M}map.SetupStack",
    "Board": f"{M}map.boardPicker.Board",
    "Deck": f"{M}map.DrawPile",
    "Definition": f"{M}PrototypeDefinition",
    "Definition of Player Sides": f"{M}PlayerRoster",
    "Dice Button": f"{M}DiceButton",
    "Game Piece Layers": f"{M}map.LayeredPieceCollection",
    "Game Piece Palette": f"{M}PieceWindow",
    "Global Property": f"{M}properties.GlobalProperty",
    "Grid Numbering": f"{GRID}mapgrid.HexGridNumbering",
    "Hex Grid": f"{GRID}HexGrid",
    "Map Shading": f"{M}map.MapShader",
    "Map Window": f"{M}Map",
    "Multi-zoned Grid": f"{GRID}ZonedGrid",
    "Pre-defined Setup": f"{M}PredefinedSetup",
    "Single Piece": f"{W}PieceSlot",
    "Toolbar Menu": f"{M}ToolbarMenu",
    "Zone": f"{GRID}mapgrid.Zone",
}
# The component that each of these must lie in, where an example leaves that out.
CONTAINERS = {
    "Board": f"{M}map.BoardPicker",
    "Definition": f"{M}PrototypesContainer",
    "Global Property": f"{M}properties.GlobalProperties",
}
NAME_ATTRIBUTES = {"Map Window": "mapName", "Single Piece": "entryName"}
MAP_PARTS = ("StackMetrics", "KeyBufferer", "MenuDisplayer", "PieceMover")
TRAIT_IDS = {kind.title: id for id, kind in TRAITS.items()}
FIELD_NAMES = {"menu text": "text", "condition": "filter", "piece": "spec", "starts on level": "state"}
MASK_STYLES = {"Inset": "I", "Use Image": "G"}
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50"/>'
COMPONENT = re.compile(r"(?P<name>[^:\[]*?) ?\[(?P<title>.+?)\](?:: (?P<settings>.*))?")


@dataclass
class Line:
    """A component has a title in brackets, and a trait has its title before a colon."""

    name: str
    title: str
    settings: dict
    below: list = field(default_factory=list)


def parse_tree(lines):
    top = Line("", "", {})
    open_lines = [top]
    for text in lines:
        depth = (len(text) - len(text.lstrip())) // 2
        line = parse_line(text.strip())
        open_lines[depth].below.append(line)
        open_lines[depth + 1 :] = [line]
    return top.below


def parse_line(text):
    if found := COMPONENT.fullmatch(text):
        return Line(found["name"], found["title"], parse_settings(found["settings"]))
    title, _, settings = text.partition(": ")
    return Line("", title, parse_settings(settings))


def parse_settings(text):
    """A comma begins another setting if a name and an equals sign follow it. Other commas part a list."""
    settings = re.split(r", (?=[\w ]+ = )", text) if text else []
    return dict(setting.replace(", ", ",").split(" = ", 1) for setting in settings)


def make_key(text):
    return parse_keystroke(text) if text.startswith("Ctrl+") else named_key(text)


def trait_of_line(line, gpids):
    id = TRAIT_IDS[line.title]
    if id == "mark":
        return make_marker(line.settings)
    fields = {FIELD_NAMES.get(name, name.replace(" ", "_")): value for name, value in line.settings.items()}
    if "key" in fields:
        fields["key"] = make_key(fields["key"])
    if "send_keys" in fields:
        fields["send_keys"] = [make_key(fields["send_keys"])]
    if "style" in fields:
        fields["style"] = MASK_STYLES[fields["style"]]
    if "commands" in fields:
        key, step = fields["commands"].split(" adds ")
        fields["commands"] = [encode_property_command("", make_key(key), "I", step)]
    if "spec" in fields:
        palette, piece = fields["spec"].split(" > ")
        fields |= {"spec": f"{M}PieceWindow:{palette}/{W}PieceSlot:{piece}", "gpid": next(gpids)}
    return make_trait(id, **fields)


def make_piece(line, gpids):
    """The editor lists the Basic Piece first, and the outermost trait last."""
    traits = [trait_of_line(below, gpids) for below in line.below]
    basic = traits.pop(0) if traits and traits[0].id == "piece" else make_trait("piece")
    name = line.name if line.title == "Single Piece" else ""
    return Piece((*reversed(traits), basic.with_fields(name=name)))


def add_component(parent, line, gpids):
    if line.title in CONTAINERS:
        parent = find_or_add(parent, CONTAINERS[line.title])
    elif line.title == "Single Piece" and parent.getparent() is None:
        parent = find_or_add(parent, CLASSES["Game Piece Palette"])
    element = etree.SubElement(parent, CLASSES[line.title])
    if line.name:
        element.set(NAME_ATTRIBUTES.get(line.title, "name"), line.name)
    if line.title == "Definition of Player Sides":
        for side in line.settings.pop("sides").split(","):
            etree.SubElement(element, "entry").text = side
    if line.title == "Map Window":
        for part in MAP_PARTS:
            etree.SubElement(element, f"{M}map.{part}")
        if not any(below.title == "Board" for below in line.below):
            add_component(element, Line("Plain", "Board", {}), gpids)
    if line.title == "Single Piece":
        element.set("gpid", next(gpids))
    for words, value in line.settings.items():
        element.set(re.sub(r" (\w)", lambda space: space[1].upper(), words), value)
    if line.title in ("Single Piece", "Definition"):
        element.text = make_piece(line, gpids).slot_text()
        return
    for below in line.below:
        add_component(element, below, gpids)


def find_or_add(parent, tag):
    found = parent.find(tag)
    return etree.SubElement(parent, tag) if found is None else found


def count_gpids():
    """Ids for the pieces that an example gives none, clear of those that it does give."""
    return map(str, itertools.count(100))


def start_module(path):
    root = etree.Element("VASSAL.build.GameModule", name=path.stem, version="1", VassalVersion="3.7.0")
    etree.SubElement(root, f"{M}BasicCommandEncoder")
    return root


def write_module(path, build_file, images=()):
    entries = {"buildFile.xml": build_file, "moduledata": Metadata(path.stem, "1").xml()}
    entries |= {name: SVG if name.lower().endswith(".svg") else png(50, 50) for name in images}
    path.write_bytes(zip_bytes(entries))


def module_from_tree(path, lines):
    images = [line for line in lines if line.startswith("images/")]
    root, gpids = start_module(path), count_gpids()
    for line in parse_tree([line for line in lines if line not in images]):
        add_component(root, line, gpids)
    write_module(path, etree.tostring(root), images)


def module_from_xml(path, lines):
    start, end_tag, _ = etree.tostring(start_module(path)).decode().partition("</VASSAL.build.GameModule>")
    write_module(path, "\n".join([start, *lines, end_tag]).encode())


def module_from_explorer(path, names):
    """Its entries are named in a DOS code page. zipfile writes no such name, so stand-ins are replaced."""
    dos_names = {name: name.encode("cp850") for name in names}
    stand_ins = {"#" * len(name): name for name in names}
    write_module(path, etree.tostring(start_module(path)), stand_ins)
    content = path.read_bytes()
    for stand_in, name in stand_ins.items():
        content = content.replace(stand_in.encode(), dos_names[name])
    path.write_bytes(content)


def extension(path, lines, module):
    """Each outermost line is a component of the module, and what is below it is added to that."""
    root, gpids = etree.Element(f"{M}ModuleExtension", module=module), count_gpids()
    for target in parse_tree(lines):
        for line in target.below:
            path_to_target = f"{CLASSES[target.title]}:{target.name}"
            add_component(etree.SubElement(root, f"{M}ExtensionElement", target=path_to_target), line, gpids)
    path.write_bytes(zip_bytes({"buildFile.xml": etree.tostring(root)}))


def save(path, lines, module):
    """The lines are `Saved with: MODULE`, `Side taken: SIDE`, and pieces with their `gpid` and any `map`."""
    saved_with = next(path.parent.glob("*.vmod")).stem
    commands, piece_lines = [], []
    for line in lines:
        if line.startswith("Saved with: "):
            saved_with = line.removeprefix("Saved with: ")
        elif line.startswith("Side taken: "):
            commands.append(Player("secret", "Ann", line.removeprefix("Side taken: ")))
        else:
            piece_lines.append(line)
    for id, line in enumerate(parse_tree(piece_lines), 1):
        piece = make_piece(line, count_gpids()).placed(
            line.settings.get("map"), 40, 40, line.settings["gpid"]
        )
        commands += [AddPiece(str(id), piece), AddStack(f"stack{id}", piece.position, [str(id)])]
    store_save(path, write_save(commands, Metadata(saved_with, "1")), module)


def save_from_commands(path, lines, module):
    texts = [ALREADY_SET_UP if line == ALREADY_SET_UP.strip() else line for line in lines]
    store_save(path, pack_save([obfuscate("\x1b".join(texts))], Metadata("", "1")), module)


def store_save(path, content, module):
    if module is None:
        path.write_bytes(content)
        return
    with zipfile.ZipFile(path.with_name(module), "a") as archive:
        archive.writestr(path.name, content)


FORMS = {
    r"in VASSAL's editor": module_from_tree,
    r"part of its buildFile\.xml": module_from_xml,
    r"zipped with Windows Explorer": module_from_explorer,
    r"an extension of (.+)": extension,
    r"a saved game(?:, added to (.+))?": save,
    r"the commands of a saved game(?:, added to (.+))?": save_from_commands,
}
