"""Importing a small module, editing it as VASSAL's editor would, and reading the build back."""

import csv
import io
import subprocess
import sys
import zipfile

import hexwright
from games import write_game
from hexwright.modules.contents import ModuleIndex
from hexwright.modules.opening import read_module
from support import DATA, SHARED, run

TINY = DATA / "vassal" / "saves" / "tiny.vmod"
STACKS = """<VASSAL.build.module.map.SetupStack name="Pair" owningBoard="Board" x="100" y="75">{}{}
</VASSAL.build.module.map.SetupStack>
<VASSAL.build.module.map.SetupStack name="Alone" owningBoard="Board" x="160" y="110">{}
</VASSAL.build.module.map.SetupStack>"""
SLOT = (
    '<VASSAL.build.widget.PieceSlot entryName="{0}" gpid="{1}">'
    "+/null/prototype;Unit\tpiece;;;red.png;{0}/\tnull;0;0;{1};0</VASSAL.build.widget.PieceSlot>"
)
SIDES = "nations: {Blue: {side: Blue}, Red: {side: Red}}"
MAP = "maps: {Main: {grid: {top_left: 0101, bottom_right: 0303, orientation: flat, shifted: even}}}"


def with_entry(module, entry, content):
    with zipfile.ZipFile(module) as archive:
        files = {name: archive.read(name) for name in archive.namelist()} | {entry: content}
    with zipfile.ZipFile(module, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def in_editor(module, old, new, entry="buildFile.xml"):
    content = entries(module)[entry]
    assert old.encode() in content
    with_entry(module, entry, content.replace(old.encode(), new.encode(), 1))


def tiny(tmp_path):
    """The recorded module, with two at-start stacks."""
    module = tmp_path / "tiny.vmod"
    module.write_bytes(TINY.read_bytes())
    stacks = STACKS.format(SLOT.format("Fort", 20), SLOT.format("Gun", 21), SLOT.format("Depot", 22))
    in_editor(module, "<VASSAL.build.module.map.Zoomer/>", f"<VASSAL.build.module.map.Zoomer/>{stacks}")
    in_editor(module, 'nextPieceSlotId="9"', 'nextPieceSlotId="30"')
    return module


def with_sides(module, *sides):
    roster = "".join(f"<entry>{side}</entry>" for side in sides)
    chatter = "<VASSAL.build.module.Chatter/>"
    in_editor(
        module,
        chatter,
        f"{chatter}<VASSAL.build.module.PlayerRoster>{roster}</VASSAL.build.module.PlayerRoster>",
    )
    return module


def own_base(folder, units="id,nation,factors,reduced\nold,Red,4-4,2-4", setup=None):
    """A new module as `base.vmod` in the folder. With a set-up, it has the scenario S."""
    yaml = f"{SIDES}\n{MAP}\nunits: units.csv\n" + ("scenarios: {S: setup.csv}" if setup else "")
    folder.mkdir(exist_ok=True)
    plain = write_game(folder / "plain", yaml, units=units, setup=setup or "")
    return hexwright.build(plain, folder / "made")[0].rename(folder / "base.vmod")


def imported(module, folder):
    result = run("import", module, "-o", folder)
    assert result.exit_code == 0, result.output
    return folder


def set_cells(table, key, **cells):
    """In the first row that begins with `key`."""
    rows = list(csv.DictReader(io.StringIO(table.read_text("utf-8-sig"))))
    next(row for row in rows if next(iter(row.values())) == key).update(cells)
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys([*rows[0], *cells])))
        writer.writeheader()
        writer.writerows(rows)


def built(game):
    return hexwright.build(game, game.parent / "out")[0]


def standing(module, setup):
    """Where a set-up has its pieces, as (name, map, location)."""
    with read_module(module) as opened:
        found = ModuleIndex(opened).find_setup(setup)
        return sorted(
            (p.slot_piece.name, p.position.map, found.layouts[p.position.map].location_name(p.position[1:]))
            for p in found.pieces.values()
        )


def saved(module, setup="Scenario 1"):
    with read_module(module) as opened:
        return {p.piece.name: p.piece for p in ModuleIndex(opened).find_setup(setup).save.pieces}


def entries(module):
    with zipfile.ZipFile(module) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "hexwright.stamp"}


def corpus_module(name, tmp_path):
    """A third-party module, zipped with blank images."""
    tool, source = SHARED / "tools" / "assemble_module.py", SHARED / "corpus" / "modules" / name
    subprocess.run([sys.executable, tool, source, tmp_path / f"{name}.vmod"], check=True)
    return tmp_path / f"{name}.vmod"
