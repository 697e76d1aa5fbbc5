"""The small game that `hexwright init` writes."""

import json
import re
from importlib.resources import files

from hexwright.export.schemas import write_game_schema
from hexwright.files import make_file_name
from hexwright.findings import CallError

_ACTION = re.compile(r"\w[\w.-]*(/[\w.-]+)+@[\w./-]+")


def make_starter_files(name: str) -> dict[str, bytes]:
    """Each file's content, by name, for a game called after its folder."""
    texts = {"game.schema.json": write_game_schema()}
    for file in files(__package__).iterdir():
        if file.name.endswith((".yaml", ".csv")):
            texts[file.name] = file.read_text("utf-8")
    texts["game.yaml"] = _fill_in_names(texts["game.yaml"], name)
    return {file_name: text.encode() for file_name, text in sorted(texts.items())}


def make_workflow_files(action: str) -> dict[str, bytes]:
    """A GitHub workflow that checks and builds the repository's games. `action` is as `OWNER/REPO@REF`."""
    if not _ACTION.fullmatch(action):
        raise CallError(f"'{action}' should say where Hexwright is on GitHub, as in OWNER/hexwright@main")
    template = files(__package__).joinpath("workflow.yml").read_text("utf-8")
    return {".github/workflows/hexwright.yml": template.replace("ACTION", action).encode()}


def make_bare_game(name: str) -> bytes:
    """A game.yaml with nothing in it yet, for a game called after its folder."""
    return _fill_in_names("format: 1\nid: GAME_ID\nname: GAME_NAME\nversion: 0.1\n", name).encode()


def make_title(folder_name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folder_name)).title() or "Game"


def _fill_in_names(template: str, folder_name: str) -> str:
    for blank, value in (("GAME_ID", make_file_name(folder_name)), ("GAME_NAME", make_title(folder_name))):
        # JSON's quoting is also YAML's.
        template = template.replace(blank, json.dumps(value, ensure_ascii=False))
    return template
