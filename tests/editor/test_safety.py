"""No edit loses anything: not to another program, a lock or a crash, and not outside the game's folder."""

import os
import stat
from pathlib import Path

import pytest

from editing import EditorClient
from editor_probes import EAST, WEST, read_all
from games import append, edit
from hexwright.editor.sources.folder import JOURNAL, ChangedOutsideError, FileChange, GameFolder
from hexwright.editor.workspace import Workspace

with_links = pytest.mark.skipif(os.name == "nt", reason="making a link needs special rights")


def test_undo_and_redo_give_back_every_byte(sample):
    client, before = EditorClient(sample), read_all(sample)
    client.edit("probe-hex", **WEST)
    client.edit("probe-river")
    after = read_all(sample)
    assert client.post("undo").json == {"undo": "Paint 0101-0304", "redo": "Draw a river"}
    client.post("undo")
    assert read_all(sample) == before
    client.post("redo")
    client.post("redo")
    assert read_all(sample) == after != before


def test_an_edit_that_changes_nothing_is_not_a_step(sample):
    client = EditorClient(sample)
    client.edit("probe-hex", hex="0101-0304", terrain="clear")
    assert client.get("api/state").json["history"] == {"undo": None, "redo": None}


def test_a_change_from_outside_is_noticed_and_kept(sample):
    client = EditorClient(sample)
    revision = client.get("api/state").json["revision"]
    assert client.get("api/revision").json == revision
    edit(sample / "hexes.csv", "forest", "lake")
    assert client.get("api/revision").json > revision
    client.edit("probe-hex", **WEST)
    assert (sample / "hexes.csv").read_text().split()[1:] == [
        "0101-0304,forest,Arland",
        "0401-0604,lake,Korsk",
    ]


def test_undo_does_not_overwrite_a_change_from_outside(sample):
    client = EditorClient(sample)
    client.edit("probe-hex", **WEST)
    edit(sample / "hexes.csv", "Korsk", "Arland")
    before = read_all(sample)
    assert "hexes.csv was changed by another program" in client.post("undo").json["message"]
    assert read_all(sample) == before


def test_a_save_in_the_middle_of_an_edit_is_not_overwritten(sample):
    def change(draft):
        draft.set_key(("name",), "Ours")
        append(sample / "game.yaml", "# theirs")
        return "Rename"

    with pytest.raises(ChangedOutsideError):
        Workspace(sample).apply(change)
    assert (sample / "game.yaml").read_text().endswith("# theirs\n")


def test_a_missing_file_is_noticed_when_it_turns_up(sample):
    (sample / "units.csv").rename(sample.parent / "units.csv")
    client = EditorClient(sample)
    assert client.ask("findings")["counts"]["error"] == 1
    os.link(sample.parent / "units.csv", sample / "units.csv")
    os.utime(sample, (0, 0))  # The clock may not have ticked.
    assert client.ask("findings")["counts"]["error"] == 0


@pytest.mark.parametrize(
    ("lock", "words"),
    [
        (lambda folder: (folder / "game.yaml").chmod(stat.S_IRUSR), "game.yaml is marked as read-only"),
        (lambda folder: (folder / ".~lock.game.yaml#").touch(), "game.yaml is open in LibreOffice"),
    ],
)
def test_a_locked_file_stops_the_whole_edit(sample, lock, words):
    lock(sample)
    before = read_all(sample)
    response = EditorClient(sample).post("edits/probe-river")
    assert (response.status_code, read_all(sample)) == (423, before)
    assert words in response.json["message"]


def test_a_file_that_windows_will_not_replace_undoes_the_rest(sample, monkeypatch):
    replace = Path.replace

    def refuse_game_file(path, target):
        if target.name == "game.yaml":
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    client, before = EditorClient(sample), read_all(sample)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse_game_file)
        assert "open in another program" in client.refuse("probe-river")["message"]
    assert read_all(sample) == before
    client.edit("probe-river")
    assert set(read_all(sample)) == {*before, "hexsides.csv"}


class Killed(BaseException):
    pass


def save_until_killed(folder, changes, writes, monkeypatch):
    write, made = GameFolder._write, []

    def write_or_die(*arguments):
        if len(made) == writes:
            raise Killed
        made.append(write(*arguments))

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(GameFolder, "_write", write_or_die)
        GameFolder(folder).apply(changes)


CHANGES = [FileChange("a.csv", None, b"\xff new"), FileChange("b.csv", b"old", b"new")]


@pytest.mark.parametrize(("writes", "is_made"), [(0, False), (1, False), (2, True), (3, True)])
def test_an_edit_of_two_files_is_whole_wherever_it_is_killed(tmp_path, monkeypatch, writes, is_made):
    (tmp_path / "b.csv").write_bytes(b"old")
    save_until_killed(tmp_path, CHANGES, writes, monkeypatch)
    Workspace(tmp_path)
    assert read_all(tmp_path) == ({"a.csv": b"\xff new", "b.csv": b"new"} if is_made else {"b.csv": b"old"})


def test_a_half_made_edit_does_not_overwrite_later_work(tmp_path, monkeypatch):
    (tmp_path / "b.csv").write_bytes(b"old")
    save_until_killed(tmp_path, CHANGES, 2, monkeypatch)
    (tmp_path / "b.csv").write_bytes(b"theirs")
    Workspace(tmp_path)
    assert read_all(tmp_path) == {"a.csv": b"\xff new", "b.csv": b"theirs"}


@pytest.mark.parametrize("journal", ["[[", '[["game.yaml", "", null], ["../outside", null, "eA=="]]'])
def test_a_journal_that_is_not_ours_is_dropped(sample, journal):
    before = read_all(sample.parent)
    (sample / JOURNAL).write_text(journal)
    Workspace(sample)
    assert read_all(sample.parent) == before


@with_links
def test_a_link_to_a_file_outside_is_not_written(sample):
    (sample / "hexes.csv").rename(sample.parent / "hexes.csv")
    (sample / "hexes.csv").symlink_to("../hexes.csv")
    before = read_all(sample.parent)
    assert "outside the game's folder" in EditorClient(sample).refuse("probe-hex", **WEST)["message"]
    assert read_all(sample.parent) == before


@with_links
def test_a_link_within_the_folder_and_the_permissions_stay(sample):
    (sample / "hexes.csv").rename(sample / "real.csv")
    (sample / "hexes.csv").symlink_to("real.csv")
    (sample / "real.csv").chmod(0o640)
    EditorClient(sample).edit("probe-hex", **EAST)
    assert (sample / "hexes.csv").is_symlink()
    assert "forest" not in (sample / "real.csv").read_text()
    assert stat.S_IMODE((sample / "real.csv").stat().st_mode) == 0o640


def test_an_included_file_outside_is_not_written(sample):
    start, maps = (sample / "game.yaml").read_text().split("maps:")
    maps, rest = maps.replace("hexes.csv", "sample/hexes.csv").split("units:")
    (sample.parent / "map.yaml").write_text(f"maps:{maps}")
    (sample / "game.yaml").write_text(f"{start}include: ../map.yaml\nunits:{rest}")
    before = read_all(sample.parent)
    assert "../map.yaml lies outside" in EditorClient(sample).refuse("probe-river")["message"]
    assert read_all(sample.parent) == before


def test_a_user_s_file_name_cannot_lead_elsewhere(sample):
    assert Workspace(sample).start_draft().add_file("../../My Scan.PNG", b"") == "my-scan.png"
