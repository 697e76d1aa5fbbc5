import pytest

from games import append, crossing, edit


@pytest.fixture
def flawed(tmp_path, monkeypatch):
    """The crossing in the working directory, with an error, a warning and a waived error."""
    folder = crossing(tmp_path)
    append(folder / "units.csv", "extra,</script><img src=x onerror=alert(1)> 50% {0} [a](b),Arland")
    append(folder / "opening.csv", "extra,0603,,")
    edit(folder / "opening.csv", "ar-hq,0202", "ar-hq,0303")
    edit(folder / "hexsides.csv", "0606,0706,river\n", "")
    append(folder / "game.yaml", "waivers: [{check: impassable-hex, reason: It is <b>frozen</b>}]")
    monkeypatch.chdir(tmp_path)
    return folder.relative_to(tmp_path)
