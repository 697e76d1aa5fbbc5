"""The terrain that a scan suggests for the hexes that have none yet."""

from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from hexwright.editor.actions import query
from hexwright.editor.tools.ground.common import MapRequest
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.model.maps import GameMap

if TYPE_CHECKING:
    from hexwright.scan.terrain import SampledHexes


class _KeptSamples(NamedTuple):
    identity: object  # all that decides them
    hexes: "SampledHexes"


# Each answer to a doubt brings a new proposal, and decoding the scan would be most of its cost.
_kept: WeakKeyDictionary[Workspace, _KeptSamples] = WeakKeyDictionary()


@query("terrain-proposal")
def propose_for_page(workspace: Workspace, request: MapRequest) -> ScriptData:
    """`guesses` has a terrain and a runner-up by label. It is None until two terrains have examples."""
    from hexwright.scan.proposal import list_doubtful, list_examples
    from hexwright.scan.terrain import guess_terrain

    nothing: ScriptData = {"map": request.map, "guesses": None, "doubtful": [], "suspects": []}
    game = workspace.game
    map = game.maps.get(request.map) if game else None
    if map is None or not map.scans:
        return nothing
    hexes = _sample_once(workspace, map)
    examples = list_examples(map, set(hexes.labels))
    if len(set(examples.values())) < 2:
        return nothing
    guesses, suspects = guess_terrain(hexes, examples)
    proposed = {label: guess for label, guess in guesses.items() if label not in examples}
    return nothing | {
        "guesses": {label: (guess.terrain, guess.runner_up) for label, guess in proposed.items()},
        "doubtful": list_doubtful(proposed),
        "suspects": [(label, examples[label], likelier) for label, likelier in suspects.items()],
    }


def _sample_once(workspace: Workspace, map: GameMap) -> "SampledHexes":
    from hexwright.scan.proposal import read_scanned_hexes
    from hexwright.scan.terrain import sample_hexes

    identity = ([(hash(scan.picture.data), scan.layout) for scan in map.scans], map.grid.cells)
    if workspace not in _kept or _kept[workspace].identity != identity:
        _kept[workspace] = _KeptSamples(identity, sample_hexes(read_scanned_hexes(map)))
    return _kept[workspace].hexes
