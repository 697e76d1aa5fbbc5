"""A map's hexes table, completed with guessed terrain."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath

from hexwright.board.lattice import Point
from hexwright.files import encode_csv
from hexwright.findings import CallError, Finding
from hexwright.findings.hints import did_you_mean
from hexwright.formats.images import read_pixels
from hexwright.model.game import Game
from hexwright.model.lookup import choose_hex_map
from hexwright.model.maps import GameMap, Scan
from hexwright.scan.pictures import put_on_white
from hexwright.scan.terrain import ScannedHexes, TerrainGuess, guess_terrain, sample_hexes

# A guess with less confidence than this is shown to the user.
_DOUBTFUL = 0.5
# In hexes. One whose centre is further off its picture than this shows too little to judge.
_MOST_OVERHANG = 0.25
# After one of these, a map may lack its picture or some of its examples.
_FILE_CHECKS = ("missing-file", "missing-image", "malformed-file", "limit-exceeded")


@dataclass(frozen=True)
class TerrainProposal:
    map: GameMap
    scans: list[ScannedHexes]
    guesses: Mapping[str, TerrainGuess]  # by label, with the examples among them
    example_count: int
    suspects: Mapping[str, str]  # what each example that looks wrong is more like, the worst first

    @property
    def guessed_count(self) -> int:
        return len(self.guesses) - self.example_count

    @property
    def unseen_count(self) -> int:
        """How many hexes have no guess, being off the picture."""
        return len(self.map.grid.cells) - len(self.guesses)

    @property
    def terrains(self) -> set[str]:
        return {guess.terrain for guess in self.guesses.values()}

    @property
    def doubtful(self) -> list[str]:
        """The labels of the hexes to check, the least sure first."""
        return list_doubtful(self.guesses)

    def write_table(self) -> bytes:
        """The proposal as CSV. It keeps all that the map's hexes table says, and so can replace that."""
        grid = self.map.grid
        rows = [self._make_row(label) for label in grid.in_order(grid.cells)]
        columns = ["hex", "terrain", "confidence"]
        for row in rows:
            columns += [column for column in row if column not in columns]
        lines = [columns]
        for row in rows:
            lines.append([row.get(column, "") for column in columns])
        return encode_csv(lines)

    def _make_row(self, label: str) -> dict[str, str]:
        """The cells of a hex's row that are not empty, by column."""
        map = self.map
        cells = {
            "hex": label,
            "terrain": map.terrain.get(label, "") if label in map.hex_origins else "",
            "nation": map.nation.get(label, ""),
            "place": "|".join(map.place_names.get(label, ())),
            **map.properties.get(label, {}),
        }
        if guess := self.guesses.get(label):
            cells |= {"terrain": guess.terrain, "confidence": f"{guess.confidence:.2f}"}
        return {column: value for column, value in cells.items() if value}


def propose_terrain(game: Game, map_name: str | None) -> TerrainProposal:
    """A terrain for each hex of a scanned map, learnt from the hexes that its table already has.

    `map_name` may be None if only one map has an image. Raises CallError if there are too few examples, or
    no hex is left to guess.
    """
    map = _choose_map(game, map_name)
    scans = read_scanned_hexes(map)
    seen: set[str] = set()
    for scan in scans:
        seen.update(scan.centres)
    examples = list_examples(map, seen)

    if len(set(examples.values())) < 2:
        raise CallError(
            f"the hexes table of {map.name} needs examples of at least two terrains, about five of each"
        )
    if len(examples) == len(seen):
        problem = f"every hex of {map.name} has its terrain already"
        if map.drops_unlisted:
            raise CallError(f"{problem}; take out `unlisted: missing` for now")
        raise CallError(problem)
    guesses, suspects = guess_terrain(sample_hexes(scans), examples)
    return TerrainProposal(map, scans, guesses, len(examples), suspects)


def list_examples(map: GameMap, seen: Container[str]) -> dict[str, str]:
    """The terrain of each hex that is `seen` on a scan. Only a hex with a row in the table is an example."""
    return {label: map.terrain[label] for label in map.hex_origins if label in map.terrain and label in seen}


def list_doubtful(guesses: Mapping[str, TerrainGuess]) -> list[str]:
    """The labels of the hexes to check, the least sure first."""
    labels = [label for label, guess in guesses.items() if guess.confidence < _DOUBTFUL]
    return sorted(labels, key=lambda label: guesses[label].confidence)


def prevents_proposal(finding: Finding, game: Game) -> bool:
    """Whether a finding is an error that may spoil the maps or their examples.

    A designer enters terrain early on, so an error in units or set-ups can wait.
    """
    if finding.severity != "error" or finding.waived:
        return False
    if not game.has_all_maps or finding.check in _FILE_CHECKS:
        return True
    hex_tables = set()
    for map in game.maps.values():
        hex_tables |= {PureWindowsPath(file).name.casefold() for file in map.hex_files}
    return PurePosixPath(finding.file).name.casefold() in hex_tables


def _choose_map(game: Game, name: str | None) -> GameMap:
    """The scanned map of this name, or for None the only one. Raises CallError if there is no such map."""
    if name is not None or not game.hex_maps:
        name = choose_hex_map(game, name, "proposing terrain").name
    scanned = {map.name: map for map in game.maps.values() if map.scans}
    if not scanned:
        raise CallError("no map of this game has an `image` to read terrain from")
    if name is None:
        if len(scanned) > 1:
            raise CallError(f"choose one of {', '.join(scanned)} with --map")
        (name,) = scanned
    if name not in scanned:
        hint = did_you_mean(name, scanned) or "see game.yaml"
        raise CallError(f"no map with an image is called '{name}'; {hint}")
    return scanned[name]


def read_scanned_hexes(map: GameMap) -> list[ScannedHexes]:
    """The pixels of each of the map's scans, with the hexes that are on it."""
    scanned = []
    for scan in map.scans:
        centres = _find_centres_on_scan(map, scan)
        image = put_on_white(read_pixels(scan.picture.data, map.origin.at("image")))
        hex_spacing = scan.layout.dy
        scanned.append(ScannedHexes(image, hex_spacing, centres))
    return scanned


def _find_centres_on_scan(map: GameMap, scan: Scan) -> dict[str, Point]:
    """By label, the pixel at the centre of each hex that the scan shows enough of."""
    picture = scan.picture
    overhang = scan.layout.dy * _MOST_OVERHANG
    # A map has either one scan for all its sheets, or one for each.
    shows_all_sheets = len(map.scans) == 1
    centres = {}
    for label, cell in map.grid.cells.items():
        if not shows_all_sheets and map.grid.sheet_of(label).name != scan.sheet:
            continue
        x, y = scan.layout.center(cell)
        if -overhang < x < picture.width + overhang and -overhang < y < picture.height + overhang:
            centres[label] = (x, y)
    return centres
