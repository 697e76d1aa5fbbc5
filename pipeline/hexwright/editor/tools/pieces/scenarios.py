"""Adding, naming and removing scenarios."""

from typing import Literal

from hexwright.editor.actions import Request, edit, query
from hexwright.editor.sources.draft import Draft
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.files import encode_csv
from hexwright.findings import Source
from hexwright.formats.editing import CannotEditError
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.scenarios import Scenario
from hexwright.model.values import Name, Prose
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.origins import get_game_spec
from hexwright.resolve.turns import read_game_turn


class ScenarioChoice(Request):
    scenario: Name


class ScenarioName(ScenarioChoice):
    name: Name


class ScenarioKey(ScenarioChoice):
    key: Literal["description", "start", "end"]
    value: Prose


@query("scenarios")
def list_scenarios(workspace: Workspace, request: Request) -> list[ScriptData]:
    game = workspace.require_game()
    specs = get_game_spec(game).scenarios
    scenarios = []
    for scenario in game.scenarios:
        if spec := specs.get(scenario.name):
            keys = spec.model_dump(include={"description", "start", "end"})
            files = [table.file for table in spec.setup]
            scenarios.append(
                {"name": scenario.name, "pieces": len(scenario.placements), "files": files} | keys
            )
    return scenarios


@edit("add-scenario")
def add_scenario(draft: Draft, request: ScenarioChoice) -> str:
    name = request.scenario
    _require_free(draft, name)
    file = draft.add_file(f"{name}.csv", encode_csv([["unit", "hex", "turn", "state"]]))
    path = ("scenarios", name, "setup")
    draft.set_key(path, draft.spell_path(file, path))
    return f"Add the scenario {name}"


@edit("rename-scenario")
def rename_scenario(draft: Draft, request: ScenarioName) -> str:
    old = find_scenario(draft.game, request.scenario).name
    if fold(old) != fold(request.name):
        _require_free(draft, request.name)
    draft.rename_key(("scenarios", old), request.name)
    return f"Rename {old} to {request.name}"


@edit("change-scenario")
def change_scenario(draft: Draft, request: ScenarioKey) -> str:
    game, value = draft.game, request.value.strip()
    name = find_scenario(game, request.scenario).name
    if value and request.key != "description":
        read_turn(game, value)
    draft.set_key(("scenarios", name, request.key), value or None)
    return f"Change the {request.key} of {name}"


@edit("remove-scenario")
def remove_scenario(draft: Draft, request: ScenarioChoice) -> str:
    """Its set-up's file stays, since another scenario may share it."""
    name = find_scenario(draft.game, request.scenario).name
    draft.set_key(("scenarios", name), None)
    if draft.get_key(("scenarios",)) == "":
        draft.set_key(("scenarios",), None)
    return f"Remove the scenario {name}"


def find_scenario(game: Game, name: str) -> Scenario:
    for scenario in game.scenarios:
        if scenario.name == name:
            return scenario
    raise CannotEditError(f"the game has no scenario {name}")


def read_turn(game: Game, text: str) -> int:
    """The turn that a number, a name or a date means. Raises CannotEditError if the game has no such turn."""
    sources = SourceFiles(game.folder)
    turn = read_game_turn(sources, game.calendar, text, Source(GAME_FILE))
    for finding in sources.diagnostics.findings:
        raise CannotEditError(finding.message)
    return turn or 1


def _require_free(draft: Draft, name: str) -> None:
    if draft.get_key(("scenarios", name)) is not None:
        raise CannotEditError(f"the game has a scenario {name} already")
