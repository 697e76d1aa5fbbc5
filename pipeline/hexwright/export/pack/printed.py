"""The pack's records of what is printed on a map."""

from typing import Any

from hexwright.model.printed import PrintedArea, PrintedTrack


def make_area_record(area: PrintedArea | None) -> dict[str, Any] | None:
    if area is None:
        return None
    return {"map": area.map, "outline": [(round(x, 2), round(y, 2)) for x, y in area.outline]}


def make_cells_record(printed: PrintedTrack | None) -> dict[str, Any] | None:
    if printed is None:
        return None
    cells = []
    for cell in printed.cells:
        x, y = cell.center
        cells.append({"number": cell.number, "place": cell.name, "x": round(x, 2), "y": round(y, 2)})
    return {"map": printed.map, "digits": len(printed.markers), "cells": cells}
