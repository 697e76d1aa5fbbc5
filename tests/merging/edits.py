"""Seeded edits to a module, such as a maker makes in VASSAL's editor."""

import copy
import random

from lxml import etree

from hexwright.modules.merge.files import ModuleVersion
from hexwright.modules.merge.settings import HOLDS_PIECE
from hexwright.vassal.build_file import read_kind
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import make_marker, make_trait
from module_checks.sample import M, W

PANELS = ("ListWidget", "PanelWidget", "PieceWindow")


def rewrite_traits(element, change):
    traits = list(Piece.from_slot(element.text.strip()).traits)
    change(traits)
    element.text = Piece(tuple(traits)).slot_text()


def edit_piece(element, chance, word):
    def add(traits):
        traits.insert(chance.randrange(len(traits)), make_marker({word: "yes"}))

    def remove(traits):
        if len(traits) > 1:
            del traits[chance.randrange(len(traits) - 1)]

    def move(traits):
        if len(traits) > 2:
            traits.insert(0, traits.pop(-2))

    def repaint(traits):
        traits[-1] = traits[-1].with_fields(image=f"{word}.png")

    rewrite_traits(element, chance.choice([add, remove, move, repaint]))


def edit_component(element, chance, word):
    kind = read_kind(element)
    if kind in HOLDS_PIECE:
        if kind == "PieceSlot" and chance.random() < 0.2:
            element.getparent().remove(element)
        else:
            edit_piece(element, chance, word)
    elif kind in PANELS:
        panel = etree.SubElement(element, f"{W}ListWidget", entryName=word)
        panel.append(make_slot(word, str(10**6 + chance.randrange(10**6))))
    elif kind == "Map":
        etree.SubElement(element, f"{M}map.MassKeyCommand", name=word)
    else:
        element.set("description", word)


def make_slot(name, gpid):
    slot = etree.Element(f"{W}PieceSlot", entryName=name, gpid=gpid)
    slot.text = Piece((make_trait("piece", name=name),)).slot_text()
    return slot


def list_editable(root):
    return [element for element in root.iter("*") if element.tag.startswith("VASSAL.")]


def edit(root, numbers):
    """A copy with one edit to each of the components with these numbers, always the same one."""
    root = copy.deepcopy(root)
    elements = list_editable(root)
    for number in sorted(numbers):
        edit_component(elements[number], random.Random(number), f"edit{number}")
    return root


def as_version(root):
    return ModuleVersion.of({"buildFile.xml": etree.tostring(root)}, "module")


def outline(element):
    """All that the XML says, without its layout."""
    children = [outline(child) for child in element.iterchildren("*")]
    return element.tag, dict(element.attrib), (element.text or "").strip(), children
