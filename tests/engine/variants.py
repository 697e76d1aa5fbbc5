"""Copies of the recorded module, with one thing changed."""

import io
import zipfile

from support import DATA

SAVES = DATA / "vassal" / "saves"
TINY = SAVES / "tiny.vmod"
END = "</VASSAL.build.GameModule>"
SETUP = (
    '<VASSAL.build.module.PredefinedSetup name="Scenario 1" file="s1.vsav" useFile="true" isMenu="false"/>'
)


def _rezip(source, changes):
    packed = io.BytesIO()
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(packed, "w") as new:
        for name, content in ({n: old.read(n) for n in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return packed.getvalue()


def _edited(text, edits):
    for old, new in edits.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


def save_with(edits):
    """The bytes of the recorded save. The engine reads a game that is not obfuscated as plain text."""
    return _rezip(SAVES / "tiny.vsav", {"savedGame": _edited((SAVES / "tiny.txt").read_text("utf-8"), edits)})


def tiny_with(folder, edits=None, entries=None):
    """`edits` replace text in buildFile.xml; `entries` replace files, or remove them with None."""
    with zipfile.ZipFile(TINY) as archive:
        build_file = _edited(archive.read("buildFile.xml").decode(), edits or {})
    module = folder / "Jäger 戦 module.vmod"
    module.write_bytes(_rezip(TINY, {"buildFile.xml": build_file} | (entries or {})))
    return module
