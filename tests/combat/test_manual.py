"""The examples in docs/combat.md work on the starter game, as the page says."""

import pytest

from assaults import said, umpire
from manual import follow_session, list_examples, write_starter

EXAMPLES = list_examples("combat.md", "yaml")
CRT, TERRAIN = list_examples("combat.md", "csv")


@pytest.mark.parametrize("yaml", EXAMPLES, ids=lambda yaml: yaml.partition(":")[0])
def test_each_example_is_sound_and_fights(tmp_path, yaml):
    folder = write_starter(tmp_path, yaml, crt=CRT, terrain=TERRAIN)
    assert said(folder) == []
    assert sum(umpire(folder).odds(["0403"], "0504").chances.values()) == 1


def test_the_command_prints_what_is_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_starter(tmp_path, EXAMPLES[0], crt=CRT)
    [session] = list_examples("combat.md", "console")
    follow_session(session)
