"""A map's hexes table, completed with guessed terrain, and a picture of the doubtful guesses."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath

from PIL import Image, ImageDraw

from hexwright.files import csv_bytes
from hexwright.findings import CallError, Finding
from hexwright.findings.hints import did_you_mean
from hexwright.formats.images import read_pixels
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.scan.pictures import Fonts, put_on_white
from hexwright.scan.terrain import ScannedHexes, TerrainGuess, guess_terrain

DOUBTFUL = 0.5

_MOST_SHOWN = 240
_TILE, _CAPTION, _COLUMNS = 132, 50, 10


@dataclass(frozen=True)
class Proposal:
    map: GameMap
    patches: list[ScannedHexes]
    guesses: Mapping[str, TerrainGuess]
    examples: int

    @property
    def doubtful(self) -> list[str]:
        """The least sure first."""
        labels = (label for label, guess in self.guesses.items() if guess.confidence < DOUBTFUL)
        return sorted(labels, key=lambda label: self.guesses[label].confidence)

    def table(self) -> bytes:
        """As CSV, with all that the present table says, so that it can take its place."""
        rows = []
        for label in self.map.grid.in_order(self.map.grid.cells):
            row, guess = self.map.rows.get(label), self.guesses.get(label)
            cells = {"hex": label, "terrain": row.terrain if row else None}
            if row:
                cells |= {"nation": row.nation, "place": "|".join(row.place), **row.properties}
            if guess:
                cells |= {"terrain": guess.terrain, "confidence": f"{guess.confidence:.2f}"}
            rows.append({key: value for key, value in cells.items() if value})
        columns = list(dict.fromkeys(["hex", "terrain", "confidence", *(key for row in rows for key in row)]))
        return csv_bytes([columns, *([row.get(column, "") for column in columns] for row in rows)])

    def picture(self, fonts: Fonts) -> Image.Image:
        """Each doubtful hex as it is printed, with the guess and its runner-up."""
        shown = self.doubtful[:_MOST_SHOWN]
        size = (_COLUMNS * (_TILE + 8) + 8, math.ceil(len(shown) / _COLUMNS) * (_TILE + _CAPTION) + 44)
        sheet = Image.new("RGB", size, "white")
        draw = ImageDraw.Draw(sheet)
        title = f"{self.map.name}: {len(shown)} of {len(self.doubtful)} doubtful hexes, the least sure first"
        draw.text((8, 8), title if shown else f"{self.map.name}: no doubtful hexes", "black", fonts(20, True))
        for place, label in enumerate(shown):
            x, y = 8 + place % _COLUMNS * (_TILE + 8), 44 + place // _COLUMNS * (_TILE + _CAPTION)
            guess = self.guesses[label]
            sheet.paste(self._tile(label), (x, y))
            draw.rectangle((x - 8, y + _TILE, size[0], y + _TILE + _CAPTION - 1), "white")
            draw.text((x, y + _TILE + 3), f"{label} {guess.terrain}", "black", fonts(15, True))
            draw.text(
                (x, y + _TILE + 21), f"{guess.confidence:.2f}, or {guess.runner_up}", "#555", fonts(14, False)
            )
        return sheet

    def _tile(self, label: str) -> Image.Image:
        patch = next(patch for patch in self.patches if label in patch.centres)
        (x, y), reach = patch.centres[label], patch.spacing * 0.75
        box = (round(x - reach), round(y - reach), round(x + reach), round(y + reach))
        tile = patch.image.crop(box).resize((_TILE, _TILE), Image.Resampling.LANCZOS)
        turn = 30 if self.map.grid.layout.lattice.pointy else 0
        ImageDraw.Draw(tile).regular_polygon(
            (_TILE / 2, _TILE / 2, _TILE * 0.41), 6, turn, None, "#e6008c", 2
        )
        return tile


def propose(game: Game, name: str | None) -> Proposal:
    """`name` may be left out if only one map has an image."""
    map = _scanned_map(game, name)
    patches = _patches(map)
    seen = {label for patch in patches for label in patch.centres}
    examples = {label: map.terrain[label] for label, row in map.rows.items() if row.terrain and label in seen}
    if len(set(examples.values())) < 2:
        raise CallError(
            f"the hexes table of {map.name} needs examples of at least two terrains, about five of each"
        )
    if len(examples) == len(seen):
        reason = (
            "; take out `unlisted: missing` for now" if (map.spec.unlisted or "").lower() == "missing" else ""
        )
        raise CallError(f"every hex of {map.name} has its terrain already{reason}")
    return Proposal(map, patches, guess_terrain(patches, examples), len(examples))


def is_in_the_way(finding: Finding, game: Game) -> bool:
    """Terrain comes early in the making of a game, so an error in its units or set-ups is not."""
    if finding.severity != "error" or finding.waived:
        return False
    specs = game.spec.maps.values()
    tables = {PureWindowsPath(table.file).name.casefold() for spec in specs for table in spec.hexes}
    return (
        finding.check in ("missing-file", "missing-image", "malformed-file", "limit-exceeded")
        or game.maps.keys() != game.spec.maps.keys()
        or PurePosixPath(finding.file).name.casefold() in tables
    )


def _scanned_map(game: Game, name: str | None) -> GameMap:
    scanned = [map.name for map in game.maps.values() if map.scans]
    if not scanned:
        raise CallError("no map of this game has an `image` to read terrain from")
    if name is None and len(scanned) > 1:
        raise CallError(f"choose one of {', '.join(scanned)} with --map")
    if name is not None and name not in scanned:
        raise CallError(
            f"no map with an image is called '{name}'; {did_you_mean(name, scanned) or 'see game.yaml'}"
        )
    return game.maps[name or scanned[0]]


def _patches(map: GameMap) -> list[ScannedHexes]:
    """A hex that is wholly off its picture is left out."""
    patches = []
    for scan, sheet in zip(map.scans, map.grid.sheets, strict=False):
        picture, layout, reach = scan.picture, scan.layout, scan.layout.dy / 4
        centres = {}
        for label, cell in map.grid.cells.items():
            x, y = layout.center(cell)
            ours = len(map.scans) == 1 or map.grid.sheet_of(label) is sheet
            if ours and -reach < x < picture.width + reach and -reach < y < picture.height + reach:
                centres[label] = (x, y)
        patches.append(
            ScannedHexes(put_on_white(read_pixels(picture.data, map.spec.at("image"))), layout.dy, centres)
        )
    return patches
