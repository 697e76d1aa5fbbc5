"""Putting the same random positions to the real engine and to Python."""

import gzip
import json
from pathlib import Path

from lxml import etree

from aids.positions import BUTTONS, SaveMaker, ask_python, choose_arrivals, read_chat, write_snippet
from engine.playing import play
from hexwright.export.assembly import assemble_from_tables
from hexwright.findings import digest
from hexwright.project import Project
from hexwright.vassal.archive import zip_bytes

MARCHES = Path(__file__).parents[1] / "data" / "marches"
TITLES = ("Position", "Statuses")
# How many positions of each game are recorded.
RECORDED = {"hexes": 120, "spaces": 80, "plains": 40}


class Trial:
    """One game, with its module and its random positions."""

    def __init__(self, folder):
        self.game = Project(folder).check().sound_game()
        self.files, findings, _ = assemble_from_tables(self.game, lambda *_: None)
        self.left = {finding.facts["what"].removeprefix("the rule ")[1:-1] for finding in findings}
        self.maker = SaveMaker(self.game)
        self.root = etree.fromstring(self.files["buildFile.xml"])

    def ask_python(self, seed):
        return ask_python(
            self.game, self.maker.engine, self.maker.make(seed), self.left, choose_arrivals(self.game, seed)
        )

    def ask_engine(self, seeds, scratch):
        module = scratch / "game.vmod"
        module.write_bytes(zip_bytes(self.files))
        paths = [scratch / f"{seed}.vsav" for seed in seeds]
        for seed, path in zip(seeds, paths, strict=True):
            path.write_bytes(self.maker.make(seed))
        buttons = [text for text in BUTTONS if self.root.find(f".//*[@text='{text}']") is not None]
        saves = [(path, choose_arrivals(self.game, seed)) for seed, path in zip(seeds, paths, strict=True)]
        told = play(module, write_snippet(saves, buttons), timeout=200 + 20 * len(paths))
        rules = {name for patched in self.game.rules.editions.values() for name in patched.spec.rules}
        return [read_chat(told[str(number)], rules) for number in range(len(paths))]

    def digest_translation(self):
        """A digest of every expression and text that the aids of the position consist of."""
        parts = self.root.xpath(
            " | ".join(
                f"//*[starts-with(@{key}, '{title} - ')]" for key in ("name", "desc") for title in TITLES
            )
        )
        evaluated = ("propChanger", "reportFormat", "loopCount", "untilExpression", "filter", "hotkeys")
        texts = [part.get(name, "") for part in parts for name in evaluated]
        texts += self.root.xpath("//*[@name='Named in checks']/text()")
        # A message is named by the digest of its text, so the expressions speak for the messages too.
        assert len(texts) > 100
        return digest(*texts)


def read_record(name):
    return json.loads(gzip.decompress((MARCHES / f"{name}.json.gz").read_bytes()))


def write_record(name, record):
    text = json.dumps(record, ensure_ascii=False, indent=0, sort_keys=True)
    (MARCHES / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def list_differences(engine, python):
    keys = sorted({*engine, *python})
    return [(key, engine.get(key), python.get(key)) for key in keys if engine.get(key) != python.get(key)]
