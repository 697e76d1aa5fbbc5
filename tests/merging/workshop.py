"""A game whose module is edited and adopted, and the edits that tests make to it."""

import json
import shutil

from lxml import etree

import hexwright
from hexwright.modules.opening import read_module
from hexwright.vassal.archive import Archive
from hexwright.vassal.module import Module
from hexwright.vassal.traits import make_trait
from merging import edits
from module_checks.sample import M
from support import DATA, ctrl, run

CLONE = make_trait("clone", text="Copy", key=ctrl("Y"))


class Workshop:
    """A game, and its module, which a test edits as VASSAL's editor would."""

    def __init__(self, folder, game=DATA / "merging" / "game"):
        self.game = shutil.copytree(game, folder / "game")
        self.out = folder / "out"
        self.module = self.out / f"{hexwright.load(self.game).id}.vmod"
        self.changes = self.game / "adopted" / "changes.yaml"

    def build(self):
        return run("build", self.game, "-o", self.out)

    def rebuild(self):
        result = self.build()
        assert result.exit_code == 0, result.stdout
        return self.read()

    def read(self):
        return Module(Archive(self.module.read_bytes(), "module"))

    def adopt(self, *options):
        return run("adopt", self.module, self.game, *options)

    def edit(self, *changes, entries=None):
        with read_module(self.module) as module:
            module.root.element.set("VassalVersion", "3.7.26")
            for change in changes:
                change(module)
            content = module.to_bytes(entries)
        self.module.write_bytes(content)

    def edit_and_adopt(self, *changes, entries=None):
        self.edit(*changes, entries=entries)
        result = self.adopt()
        assert result.exit_code == 0, result.output
        return result

    def list_findings(self):
        report = json.loads(run("check", self.game, "--format", "json").stdout)
        return [finding for finding in report["findings"] if finding["file"].endswith("changes.yaml")]


def find(module, kind, name):
    return next(component for component in module.all(kind) if component.name.startswith(name))


def set_attribute(kind, name, /, **values):
    return lambda module: find(module, kind, name).element.attrib.update(values)


def change_traits(kind, name, change):
    return lambda module: edits.rewrite_traits(find(module, kind, name).element, change)


def add_button(module):
    etree.SubElement(module.root.element, f"{M}DiceButton", name="3d6", nDice="3", hotkey=ctrl("J"))


def add_piece(module):
    find(module, "PieceSlot", "Guards").element.addnext(
        edits.make_slot("Mine", module.root.get("nextPieceSlotId"))
    )


add_clone = change_traits("PrototypeDefinition", "Unit", lambda traits: traits.insert(0, CLONE))
move_zone = set_attribute("Zone", "forest", path="1,1;90,1;90,90")


def rename_guards(name):
    def rename(traits):
        traits[-1] = traits[-1].with_fields(name=name)

    return change_traits("PieceSlot", "Guards", rename)


def list_saved(module):
    return {saved.piece.name: saved for saved in module.setup_save(module.setups[0]).pieces}
