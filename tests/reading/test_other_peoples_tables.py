"""Published tables, read through a mapping alone."""

import csv
import json
import zipfile

import pytest

from games import append, found, game
from published_tables import ASSAYE, TABLES, mapped, write_assaye_battle
from support import SHARED, run

pytestmark = pytest.mark.corpus


def test_assaye(tmp_path):
    folder = mapped(tmp_path, ASSAYE)
    assert [f for f in found(folder) if f[1] != "game.yaml"][:1] == [
        ("duplicate-id", f"{TABLES}/assaye/terrain_type.csv", 6)
    ]
    append(folder / "game.yaml", "waivers: [{check: duplicate-id, reason: the first hill is right}]")
    resolved = game(folder)
    assert len(resolved.maps["Main"].terrain) == 400
    placements = resolved.scenarios[0].placements
    assert len(placements) == 45
    assert (placements[7].unit.name, placements[7].unit.factors, placements[7].hex.label) == (
        "19th l-cav reg",
        "6-6",
        "0811",
    )


def test_assaye_is_fought_on_its_own_table(tmp_path):
    folder = write_assaye_battle(tmp_path / "game")
    battle = ["--from", "0808", "0809", "--to", "0807", "--format", "json"]
    answer = json.loads(run("odds", folder, "--option", "Contact", *battle).stdout)
    # 6 and, from two hexes off, 4 attack 4. The table has 2:1, and then 3:1.
    assert answer == {
        "attack": 10,
        "defense": 4,
        "column": "2:1",
        "roll": 0,
        "chances": {"AR": 2 / 6, "DR": 3 / 6, "DE": 1 / 6},
    }
    assert run("build", folder, "--option", "Contact", "-o", tmp_path / "out").exit_code == 0
    [pack], [module] = (tmp_path / "out").glob("*.pack.json"), (tmp_path / "out").glob("*.vmod")
    assert json.loads(run("odds", pack, *battle).stdout) == answer
    assert b"Combat results" in zipfile.ZipFile(module).read("buildFile.xml")


def test_berlin(tmp_path):
    columns = "{id: ID (1), count: na>, type: SYM, size: u-text-size>, "
    columns += "factors: u-text-values (1), reduced: u-text-values (2)}"
    units = game(mapped(tmp_path, f"units: {{file: @/berlin85-counters.csv, columns: {columns}}}")).units
    assert len(units) == (SHARED / "corpus/tables/berlin85-counters.csv").read_text().strip().count("\n")
    assert [face.factors for face in units["SU_MEC_II_5-4-12_1_001"].faces] == ["5-4-12", "U-12"]


def test_tannenberg(tmp_path):
    yaml = """
nations: {ger: {side: German}, rus: {side: Russian}}
units:
  file: @/tannenberg-counters.xls
  header: false
  columns: {nation: A, type: B, size: C, factors: D, name: E, count: F}
  make_ids: [nation, type, name]"""
    units = game(mapped(tmp_path, yaml)).units
    assert (len(units), units["ger-inf-36-17"].factors, units["ger-inf-5"].name) == (19, "4-6-5", "5")
    assert units["rus-marker"].count == 2


def test_bastogne(tmp_path):
    names = """SNAFU;C/482 Arm AA Co;HHC Arm Arty Platoon;D/90 Arm Recon Platoon;HHC/3 Mortar Platoon
    ;58 Arty Bn;C/609 TD Platoon;A/3 Arm Co;73 Arm Arty Bn;C/20 Arm Inf Co;D/3 Arm Platoon
    ;Comb Eng Bn C Co;D Co;A/1;B/1;C/1;D/2;E/2;F/2;G/3;H/3;377 Abn Arty Bn"""
    units = "id,aliases\n" + "".join(f"u{i},{name.strip()}\n" for i, name in enumerate(names.split(";")))
    yaml = """
maps: {Main: {grid: {top_left: 01.35, bottom_right: 55.01, orientation: flat, shifted: odd}}}
units: units.csv
scenarios: {S: @/bastogne-setup.txt}"""
    placements = game(mapped(tmp_path, yaml, units=units)).scenarios[0].placements
    assert [p.unit.id for p in placements] == [f"u{i}" for i in range(22)]
    assert [(p.hex.label, p.turn) for p in placements[10:12]] == [("45.22", None), ("37.20", None)]
    assert {(p.turn, len(p.area.locations)) for p in placements[13:]} == {(2, 6)}


@pytest.mark.parametrize(
    ("file", "hexes", "terrain"),
    [
        ("eastern-front-1941/maps/ef/map.tmx", 58 * 54, "terrain_forest"),
        ("hexagonal-mini.tmx", 400, "hex mini 1"),
    ],
)
def test_tiled(tmp_path, file, hexes, terrain):
    map = game(mapped(tmp_path, f"maps: {{Main: {{hexes: @/{file}}}}}")).maps["Main"]
    assert len(map.grid.cells) == hexes
    assert terrain in map.terrain.values()


BARBAROSSA = """
nations: {su: {}, it: {}, sw: {}, hu: {}, ge: {}, ro: {},
  us: {}, ff: {}, yu: {}, cw: {}, tu: {}, br: {}, bu: {}}
maps:
  Europe:
    spaces: {file: @/barbarossa-to-berlin/spaces.csv, properties: [nation]}
regions: {West: [Paris, Caen], South: [Ankara, Istanbul]}
boxes: {Reserve: {}, Reinforcements: {}}
units:
  file: @/barbarossa-to-berlin/pieces.csv
  columns: {factors: [cf, lf, mf], reduced: [rcf, rlf, rmf]}
  properties: [size]
scenarios:
  Campaign:
    setup:
      - file: @/barbarossa-to-berlin/setup_campaign.csv
        skip: {location: available}
        columns:
          unit: piece_id
          hex:
            from: [space_id, location]
            values:
              "reserve:axis": Reserve
              "reserve:allied": Reserve
              "reserve:neutral": Reserve
              "setup_choice:occupied_france": West
              "setup_choice:turkey": South
          state: {from: reduced, values: {true: reduced, false: full}}
      - file: @/barbarossa-to-berlin/reinforcements.csv
        only: {kind: [map, replace]}
        columns:
          unit: piece_id
          hex: {value: Reinforcements}
          state: {from: reduced, values: {true: reduced}}
"""


def test_barbarossa_to_berlin_is_joined_by_ids_and_shown_by_names(tmp_path):
    read = game(mapped(tmp_path, BARBAROSSA))
    board, placements = read.maps["Europe"].spaces, read.scenarios[0].placements
    assert (len(board.spaces), len(read.units), len(placements)) == (352, 189, 187 - 90 + 41)
    assert (board.find("403"), board.center("Moscow")) == (["Moscow"], (2122, 376))
    assert len(board.find("Homs")) == 2
    with (SHARED / "corpus/tables/barbarossa-to-berlin/setup_campaign.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["space_id"]]
    assert [(p.unit.id, p.hex.label, p.state.steps_lost) for p in placements if p.hex] == [
        (row["piece_id"], *board.find(row["space_id"]), row["reduced"] == "true") for row in rows
    ]
