"""What the download for Windows holds, as far as that can be made without fetching anything."""

import re
import runpy

import pytest

from support import ROOT


@pytest.fixture(scope="module")
def tool():
    return runpy.run_path(str(ROOT / "tools" / "windows_zip.py"))


def test_every_link_of_the_manual_leads_to_something_in_the_download(tool, tmp_path):
    tool["add_manual"](tmp_path)
    linked = set()
    for page in (tmp_path / "manual").rglob("*.md"):
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            linked.add((page.parent / link).resolve())
    assert {tmp_path / "sources" / "eto", tmp_path / "manual" / "LICENSE"} <= linked
    assert [path for path in linked if not path.exists()] == []


def test_a_package_brings_its_licence_and_its_list_of_what_is_compiled_in(tool, tmp_path):
    record = tmp_path / "packages" / "fast-1.0.dist-info"
    files = {
        "METADATA": "Name: fast\nVersion: 1.0\n",
        "licenses/LICENSE": "Its terms",
        "sboms/fast.json": "Its parts",
    }
    for name, text in files.items():
        (record / name).parent.mkdir(parents=True, exist_ok=True)
        (record / name).write_text(text)
    (record / "RECORD").write_text("".join(f"{record.name}/{name},,\n" for name in files))

    tool["add_licences"](record.parent, tmp_path)
    copied = {path.name: path.read_text() for path in (tmp_path / "licences" / "fast-1.0").iterdir()}
    assert copied == {"1-LICENSE": "Its terms", "fast.json": "Its parts"}
