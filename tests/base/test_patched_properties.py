"""A property that is named like a column stays a property when a layer patches its piece."""

import pytest

from based import built, imported, in_editor, tiny
from games import append
from hexwright.project import Project


@pytest.mark.parametrize("name", ["Kind", "kind", "Count", "Nation", "name", "Name", "Steps", "id"])
def test_a_patch_leaves_the_property_alone(tmp_path, name):
    module = tiny(tmp_path)
    in_editor(module, "mark;Kind", f"mark;{name}")
    game = imported(module, tmp_path / "game")
    before = next(unit for unit in Project(game).load().units.values() if name in unit.properties)
    patch = f"{{add: units/{before.id}/Morale, new: 3}}"
    append(game / "game.yaml", f"\nlayers: {{Errata: {{kind: erratum, patches: [{patch}]}}}}")
    after = Project(game).load().units[before.id]
    assert (after.name, after.properties) == (before.name, {**before.properties, "Morale": "3"})
    assert built(game).is_file()
