"""An edit changes only the rows and the keys concerned."""

from games import edit, write_game
from hexwright.editor.workspace import Workspace
from hexwright.model.rows import HexRow, HexsideRow, SetupRow

MAP = "maps:\n  Main:\n    grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}\n"
HEXES = ("maps", "Main", "hexes")


def apply(folder, change):
    Workspace(folder).apply(lambda draft: change(draft) or "Test")


def paint(draft, label="0101", terrain="woods"):
    table = draft.open_table(HEXES, HexRow)
    for row in table.rows:
        if row["hex"] == label:
            row["terrain"] = terrain
            return
    table.add({"hex": label, "terrain": terrain})


def test_a_cell_changes_and_all_else_stays(tmp_path):
    write_game(tmp_path, f"{MAP}    hexes: {{file: hexes.csv, columns: {{hex: Feld, terrain: Gelände}}}}")
    before = 'Karte\r\nFeld;Notiz;Gelände\r\n0101;"a;b";clear\r\n0102;é;clear\r\n'.encode("cp1252")
    (tmp_path / "hexes.csv").write_bytes(before)
    apply(tmp_path, paint)
    apply(tmp_path, lambda draft: paint(draft, "0203"))
    assert (tmp_path / "hexes.csv").read_bytes() == before.replace(b"clear", b"woods", 1) + b"0203;;woods\r\n"


def test_the_first_row_makes_the_table_and_its_key_in_the_file_that_has_the_map(tmp_path):
    write_game(tmp_path, "include: parts/map.yaml")
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/map.yaml").write_text(MAP)
    (tmp_path / "Hexsides.csv").write_text("not ours")
    river = {"from": "0101", "to": "0102", "feature": "river"}
    apply(tmp_path, lambda draft: draft.open_table(("maps", "main", "hexsides"), HexsideRow).add(river))
    assert (tmp_path / "parts/map.yaml").read_text() == f"{MAP}    hexsides: '../hexsides-2.csv'\n"
    assert (tmp_path / "hexsides-2.csv").read_text("utf-8-sig") == "from,to,feature\n0101,0102,river\n"


def test_a_short_form_is_spelt_out_only_when_it_must_be(sample):
    scenario = ("scenarios", "Opening")
    before = (sample / "game.yaml").read_text()
    apply(sample, lambda draft: draft.open_table((*scenario, "setup"), SetupRow).add({"unit": "x"}))
    assert (sample / "game.yaml").read_text() == before
    apply(sample, lambda draft: draft.set_key((*scenario, "start"), 2))
    assert (sample / "game.yaml").read_text() == before.replace("setup.csv", "{setup: setup.csv, start: 2}")


def test_keys_are_added_and_removed(sample):
    edit(sample / "game.yaml", "forest: {move: 2}", "forest: {move: 2}  # dense")
    before = (sample / "game.yaml").read_text()
    apply(sample, lambda draft: draft.set_key(("terrain", "swamp", "move"), 3))
    assert (sample / "game.yaml").read_text() == before.replace("features:", "  swamp: {move: 3}\nfeatures:")
    apply(sample, lambda draft: draft.set_key(("terrain", "Swamp"), None))
    assert (sample / "game.yaml").read_text() == before
