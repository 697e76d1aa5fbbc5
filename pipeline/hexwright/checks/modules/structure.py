"""The module's own parts: files that it names, components that it needs, and names that must agree."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.modules.faults import Fault, module_check
from hexwright.findings import Severity
from hexwright.modules.index import PROTOTYPE, Index
from hexwright.vassal.components import Component
from hexwright.vassal.images import find_entry
from hexwright.vassal.module import SLOTS
from hexwright.vassal.numbering import GridError, spacing, whole
from hexwright.vassal.sequence import decode_list
from hexwright.vassal.text import is_computed

_WHOLE_NUMBERS = {
    ("HexGrid", "SquareGrid"): ("x0", "y0"),
    ("HexGridNumbering", "SquareGridNumbering"): ("hOff", "vOff", "hLeading", "vLeading"),
    ("Region",): ("originx", "originy"),
    ("SetupStack", "DrawPile"): ("x", "y"),
    ("Board", "DrawPile"): ("width", "height"),
    ("Map", "PrivateMap", "PlayerHand", "WidgetMap"): ("edgeWidth", "edgeHeight"),
}
_MAP_INPUT = {"PieceMover": "moved", "KeyBufferer": "selected", "MenuDisplayer": "right-clicked"}
_ENGINE_BUTTONS = ("", "Undo", "Step", "Server", "Retire", "Notes", "Inventory", "Pieces", "Charts", "Turn")
_ENGINE_SOUNDS = ("DoorClose.au", "DoorOpen.au", "phone1.wav")
_FEW = 3


def _named_files(index: Index) -> Iterator[tuple[str, Component, str]]:
    yield from (("set-up", c, c.get("file")) for c in index.module.setups if c in index.own)
    yield from (("tutorial", c, c.get("logfile")) for c in index.components("Tutorial"))
    yield from (("chart", c, c.get("fileName")) for c in index.components("HtmlChart"))
    yield from (("help", c, c.get("pdfFile")) for c in index.components("BrowserPDFFile"))
    for c in index.components("BrowserHelpFile"):
        yield "help", c, "help/" + c.get("title").replace(" ", "_")
    for c in index.components("HelpFile"):
        # The engine never looks for Intro.txt in the archive.
        if c.get("fileType", "archive") == "archive" and c.get("fileName") != "Intro.txt":
            yield "help", c, c.get("fileName")
    sounds = [(c, trait.get("sound")) for c, trait in index.uses("playSound")]
    sounds += [(c, c.get("soundClip")) for c in index.module.components if c.flag("doSound")]
    yield from (
        ("sound", c, name) for c, name in sounds if not is_computed(name) and name not in _ENGINE_SOUNDS
    )
    for c in index.module.components:
        if c.custom and not index.lacks_base:
            yield "class", c, c.element.tag.replace(".", "/") + ".class"


@module_check("missing-entry", "error")
def missing_entry(index: Index) -> Iterator[Fault]:
    """A set-up, help page, chart, sound or class is named that the module's archive does not hold.

    A missing set-up is an error, as that scenario cannot be started; the rest are warnings. Where every
    file of a kind is absent, which means that they were left out in packing, there is one finding."""
    files = index.module.files
    by_kind = defaultdict(list)
    for kind, component, name in _named_files(index):
        if name and not name.startswith("/"):
            present = any(find_entry(folder + name, files) for folder in ("", "sounds/" * (kind == "sound")))
            by_kind[kind].append((component, name, present))
    for kind, named in by_kind.items():
        severity: Severity | None = None if kind == "set-up" and not index.lacks_base else "warning"
        left_out = len({name for _, name, _ in named}) > _FEW and not any(present for *_, present in named)
        for component, name, present in named:
            if left_out:
                yield Fault(
                    component,
                    f"the module holds none of its {kind} files, such as '{name}'",
                    severity=severity,
                    key=kind,
                )
            elif not present:
                known = [entry for entry in files if not entry.startswith("images/")]
                hint = next((f"did you mean '{e}'?" for e in known if e.casefold() == name.casefold()), None)
                yield Fault(
                    component, f"the {kind} file '{name}' is not in the module", hint=hint, severity=severity
                )


@module_check("wrong-build-file", "error")
def wrong_build_file(index: Index) -> Iterator[Fault]:
    """The build file has another name than the one that VASSAL will look for.

    If `moduledata` gives a VASSAL version of 3.5 or later, VASSAL reads `buildFile.xml`; otherwise it reads
    `buildFile`. It does not try the other, and the module does not open."""
    module = index.module
    if module.metadata and not module.is_extension and module.build_file != module.expected_build_file:
        version = module.metadata.vassal_version or "none"
        message = (
            f"moduledata gives VASSAL version {version}, so VASSAL looks for '{module.expected_build_file}'"
        )
        yield Fault(module.archive.source(module.build_file), message, key="name")


@module_check("missing-encoder", "error")
def missing_encoder(index: Index) -> Iterator[Fault]:
    """The build file lacks a BasicCommandEncoder before its first piece.

    VASSAL needs it to read pieces, and adds a missing one too late. Make
    `<VASSAL.build.module.BasicCommandEncoder/>` the module's first child."""
    for component in () if index.module.is_extension else index.module.components:
        if component.kind.endswith("Encoder") or component.custom:
            return
        if component.kind in (PROTOTYPE, *SLOTS):
            yield Fault(index.module.root, "no BasicCommandEncoder comes before the first piece")
            return


@module_check("bad-number", "error")
def bad_number(index: Index) -> Iterator[Fault]:
    """An attribute that must be a number is not one.

    VASSAL stops loading the module with a dialog. Positions and a grid's origin must be whole numbers:
    even 40.0 is refused."""
    readers = [(kinds, names, whole) for kinds, names in _WHOLE_NUMBERS.items()]
    for kinds, names, read in [*readers, (("HexGrid", "SquareGrid"), ("dx", "dy"), spacing)]:
        for component in index.components(*kinds):
            for name in names:
                try:
                    read(component.attributes, name, 1)
                except GridError as error:
                    yield Fault(component, f"{component.title}: {error}")


@module_check("duplicate-component", "warning")
def duplicate_component(index: Index) -> Iterator[Fault]:
    """Two maps, two decks, or two boards or zones of one map, have the same name.

    Saved games and traits find these by name, and always get the first. Zones often share a name on
    purpose, so for them this is only a note."""
    # By what they are, the component within which a name must be unique, and the name.
    named: dict[tuple[str, Component | None, str], list[Component]] = defaultdict(list)
    for map in index.module.maps:
        named["maps", None, map.component.name].append(map.component)
        for board in map.board_components:
            named[f"boards of '{map.name}'", map.component, board.name].append(board)
            for zone in board.all("Zone"):
                named[f"zones of '{board.name}'", board, zone.name].append(zone)
    for deck in index.module.all("DrawPile"):
        named["decks", None, deck.name].append(deck)
    for (what, _, name), components in named.items():
        if name and len(components) > 1 and not index.own.isdisjoint(components):
            severity: Severity | None = "note" if what.startswith("zones") else None
            yield from (Fault(c, f"several {what} are named '{name}'", severity=severity) for c in components)


@module_check("inert-map", "warning")
def inert_map(index: Index) -> Iterator[Fault]:
    """A map lacks a component without which its pieces cannot be handled.

    The editor adds these by itself, but VASSAL does not add them to a build file written by other means.
    A map that is only for display needs none."""
    for map in index.module.maps:
        children = map.component.children
        if map.component in index.own and not any(c.custom for c in [map.component, *children]):
            lacking = {kind: verb for kind, verb in _MAP_INPUT.items() if not map.component.all(kind)}
            if lacking:
                message = f"pieces on '{map.name}' cannot be {' or '.join(lacking.values())}"
                yield Fault(map.component, f"{message}: it has no {' or '.join(lacking)}")


@module_check("undefined-layer", "note")
def undefined_layer(index: Index) -> Iterator[Fault]:
    """A piece names a Game Piece Layer that no map lists.

    VASSAL draws it above all the listed layers, and it does not stack with their pieces. That is sometimes
    meant, and sometimes a misspelling."""
    index.need_base()
    layers: dict[str, list[str]] = defaultdict(list)
    for collection in index.module.all("LayeredPieceCollection"):
        layers[collection.get("property")] += decode_list(collection.get("layerOrder"))
    for component, trait in index.uses("mark"):
        for name, value in zip(trait.items("names"), decode_list(trait.state), strict=False):
            if value and name in layers and value not in layers[name]:
                message = f"{name} is '{value}', which no map lists as a layer"
                yield Fault(component, message, name=value, known=dict.fromkeys(layers[name]))


@module_check("undefined-shader", "warning")
def undefined_shader(index: Index) -> Iterator[Fault]:
    """An Area Of Effect trait names a Map Shading that no map has.

    The area is never drawn."""
    index.need_base()
    known = [component.name for component in index.module.everything if component.kind.endswith("Shader")]
    for component, trait in index.uses("AreaOfEffect"):
        if (name := trait.get("shader")) and name not in known:
            yield Fault(component, f"there is no Map Shading '{name}'", name=name, known=known)


@module_check("undefined-button", "warning")
def undefined_button(index: Index) -> Iterator[Fault]:
    """A Toolbar Menu or Multi-Action Button lists a button that is not there.

    These find buttons by their text, so changing a button's text drops it from the list without a word."""
    index.need_base()
    texts = set(_ENGINE_BUTTONS)
    for component in index.module.everything:
        for attribute, value in component.attributes.items():
            if component.custom or attribute.lower().endswith(("text", "buttonname", "label")):
                texts.add(value)
        # Old buttons with no text of their own show their name.
        if not {"text", "buttonText", "buttonName"} & component.attributes.keys():
            texts.add(component.name)
    for menu in index.components("ToolbarMenu", "MultiActionButton"):
        for item in decode_list(menu.get("menuItems")):
            # Makers type a row of dashes as a separator.
            if item not in texts and any(letter.isalnum() for letter in item):
                yield Fault(menu, f"no button has the text '{item}'", name=item, known=sorted(texts))


@module_check("extension-mismatch", "error")
def extension_mismatch(index: Index) -> Iterator[Fault]:
    """An extension adds to a part that its module lacks, or is for another module.

    VASSAL refuses to load the extension. Usually a palette tab or a map was renamed in the module."""
    module = index.module
    if not module.is_extension:
        return
    index.need_base()
    if module.base and module.name != module.base.name and not module.root.flag("anyModule"):
        yield Fault(module.root, f"this extends '{module.name}', not '{module.base.name}'", key="name")
    for wrapper in index.components("ExtensionElement"):
        if module.base and wrapper.children and module.base.root.follow(wrapper.get("target")) is None:
            yield Fault(wrapper.children[0], f"the module has no '{wrapper.get('target')}' to add this to")
