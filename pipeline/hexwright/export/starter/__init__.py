"""The small game that `hexwright init` writes."""

import json
import re
from importlib.resources import files

from hexwright.export.schemas import game_schema
from hexwright.files import usable_name


def starter_files(name: str) -> dict[str, bytes]:
    """Each file's content, by name, for a game called after its folder."""
    texts = {
        file.name: file.read_text("utf-8")
        for file in files(__package__).iterdir()
        if file.name.endswith((".yaml", ".csv"))
    }
    values = {
        "GAME_ID": usable_name(name),
        "GAME_NAME": " ".join(re.findall(r"[^\W_]+", name)).title() or "Game",
    }
    texts["game.yaml"] = re.sub(
        "|".join(values), lambda m: json.dumps(values[m[0]], ensure_ascii=False), texts["game.yaml"]
    )
    texts["game.schema.json"] = game_schema()
    return {name: text.encode() for name, text in sorted(texts.items())}
