"""Two plain edits, by which the editor's frame is tested apart from its tools."""

from hexwright.editor.actions import Request, edit
from hexwright.editor.sources.draft import Draft
from hexwright.model.rows import HexRow, HexsideRow


class HexProbe(Request):
    hex: str
    terrain: str


@edit("probe-hex")
def set_terrain(draft: Draft, request: HexProbe) -> str:
    table = draft.open_table(("maps", "Main", "hexes"), HexRow)
    rows = [row for row in table.rows if row["hex"] == request.hex]
    for row in rows:
        row["terrain"] = request.terrain
    if not rows:
        table.add({"hex": request.hex, "terrain": request.terrain})
    return f"Paint {request.hex}"


@edit("probe-river")
def add_river(draft: Draft, request: Request) -> str:
    """In the sample game, this changes two files."""
    table = draft.open_table(("maps", "Main", "hexsides"), HexsideRow)
    table.add({"from": "0101", "to": "0102", "feature": "river"})
    return "Draw a river"


WEST = {"hex": "0101-0304", "terrain": "forest"}
EAST = {"hex": "0401-0604", "terrain": "clear"}


def read_all(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
