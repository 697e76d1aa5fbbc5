"""Build a ready-made game of games.py with pywargame: python benchmarks/peer.py GAME MODULE

It runs in pywargame's own environment. It makes the map and its numbered grid, a palette of pieces that
flip, and a predefined set-up for each scenario, through the documented `SaveIO.writeScenario`.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import yaml
from PIL import Image
from pywargame import vassal

# The names of the map, its board and its one zone.
MAIN = "Main"
PROPERTIES = {"UnitId": "id", "Nation": "nation", "Type": "type", "Size": "size", "Factors": "factors"}


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def add_map(game: vassal.Game, image: Path, anchors: dict[str, list[int]]) -> None:
    with Image.open(image) as picture:
        width, height = picture.size
    # Hex 0101 is one step from the corner each way.
    dx, dy = anchors["0101"]
    window = game.addMap(mapName=MAIN)
    window.addStackMetrics()
    window.addPieceMover()
    window.addKeyBufferer()
    window.addMenuDisplayer()
    window.addZoomer()
    window.addCounterDetailViewer()
    picker = window.addBoardPicker()
    board = picker.addBoard(name=MAIN, image=image.name, width=width, height=height)
    picker.selectBoard(MAIN)
    zone = board.addZonedGrid().addZone(name=MAIN, path=f"0,0;{width},0;{width},{height};0,{height}")
    grid = zone.addHexGrid(dx=dx, dy=dy, x0=0, y0=dy // 2, visible=False)
    grid.addNumbering(hType="N", hLeading=1, vLeading=1, hOff=0, vOff=0, stagger=True, visible=False)


def add_pieces(game: vassal.Game, units: list[dict[str, str]]) -> None:
    game.addPrototypes().addPrototype(
        name="Unit", traits=[vassal.MovedTrait(), vassal.DeleteTrait(), vassal.BasicTrait()]
    )
    tabs = game.addPieceWindow(name="Pieces").addTabs(entryName="Nations")
    lists = {name: tabs.addList(entryName=name) for name in sorted({unit["nation"] for unit in units})}
    for gpid, unit in enumerate(units, 1):
        traits = [vassal.MarkTrait(name, unit[column]) for name, column in PROPERTIES.items()]
        if unit["reduced_image"]:
            faces = [unit["image"], unit["reduced_image"]]
            traits.append(vassal.LayerTrait(faces, newNames=["", ""], name="Step", increaseName="Flip"))
        traits += [vassal.PrototypeTrait("Unit"), vassal.BasicTrait(unit["name"], unit["image"], gpid)]
        lists[unit["nation"]].addPieceSlot(entryName=unit["name"], traits=traits, gpid=gpid)


def main(folder: Path, module: Path) -> None:
    spec = yaml.safe_load((folder / "game.yaml").read_text("utf-8"))
    board, units = spec["maps"][MAIN], table(folder / "units.csv")
    names = {unit["id"]: unit["name"] for unit in units}

    build = vassal.BuildFile()
    game = build.addGame(name=spec["name"], version="0.1", nextPieceSlotId=len(units) + 1)
    game.addBasicCommandEncoder()
    roster = game.addPlayerRoster()
    for side in sorted({nation["side"] for nation in spec["nations"].values()}):
        roster.addSide(side)
    add_map(game, folder / board["image"], board["grid"]["anchors"])
    add_pieces(game, units)
    menu = game.addPredefinedSetup(name="Scenarios", isMenu=True)

    metadata = vassal.ModuleData()
    data = metadata.addData()
    data.addName(name=spec["name"])
    data.addVersion(version="0.1")
    data.addVASSALVersion()

    with vassal.VMod(str(module), "w") as vmod:
        for image in (folder / board["image"], *sorted((folder / "images").iterdir())):
            vmod.addExternalFile(str(image), f"images/{image.name}")
        for name, scenario in spec["scenarios"].items():
            stacks = defaultdict(list)
            for row in table(folder / scenario["setup"]):
                stacks[row["hex"]].append(names[row["unit"]])
            setup = {MAIN: {MAIN: {MAIN: dict(stacks)}}}
            vassal.SaveIO.writeScenario(setup, vmod, name, f"{name}.vsav", build=build, game=game, menu=menu)
        vmod.addFiles(**{vassal.VMod.BUILD_FILE: build.encode(), vassal.VMod.MODULE_DATA: metadata.encode()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
