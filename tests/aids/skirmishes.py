"""Seeded random battles in four games, with Python's answer and the engine's for each."""

import gzip
import json
import random
import re
from pathlib import Path
from typing import NamedTuple

from lxml import etree

import hexwright
from aids.positions import AIDS
from engine.playing import play
from hexwright.export.assembly import assemble_from_tables
from hexwright.findings import digest
from hexwright.project import Project
from hexwright.vassal.archive import zip_bytes
from support import DATA

RECORD = DATA / "vassal" / "battles.json.gz"
VOCABULARY = AIDS + (Path(__file__).parents[1] / "engine" / "battling.bsh").read_text("utf-8")
# How many battles each game has.
COUNTS = {"flat": 80, "pointy": 80, "spaces": 50, "blocks": 30}

COMMON = """
format: 1
id: skirmish
name: Skirmish
version: 1.0.0
sides: [Blue, Red]
nations: {Westmark: {side: Blue}, Ostland: {side: Red}}
piece_types:
  counter: {conditions: [Disrupted]}
terrain:
  clear: {move: 1}
  forest: {move: 2, combat: {shift: -1}}
  city: {move: 1, combat: {defense: x2}}
  hills: {move: 2, combat: {roll: -1, defense: x3/2}}
  marsh: {move: 3, combat: {attack: x2/3, defense: +1}}
features:
  river: {kind: edge, move: 1, combat: {attack: x1/2}}
  cliff: {kind: edge, move: 2, combat: {attack: x1/3, roll: -1}}
  wall: {kind: edge, move: 1, combat: {shift: -2, attack: -1}}
  ferry: {kind: link, move: 3, combat: {attack: x1/4}}
units: units.csv
"""
GRID = """
maps:
  Main:
    grid: {{top_left: 0101, bottom_right: 0605, orientation: {}, shifted: {}}}
    hexes: ground.csv
    hexsides: edges.csv
"""
FACTORS = "factors: [attack, defense, move]\n"
ODDS = """
      columns: ["1:3", "1:2", "2:3", "1:1", "4:3", "3:2", "2:1", "3:1", "over 4:1"]
      rows:
        1 or less: [AE, AE, AE, AR, AR, AR, EX, EX, DR]
        2-3: [AE, AE, AR, AR, EX, EX, DR, DR, DR]
        4: [AE, AR, AR, EX, EX, DR, DR, DR, DE]
        5: [AR, AR, EX, DR, DR, DR, DR, DE, DE]
        6+: [AR, EX, DR, DR, DR, DE, DE, DE, DE]
"""
DIFFERENCE = """
      columns: [-3 or less, "-2 to -1", 0, +1, "+2,3", 4+]
      rows:
        2-5: [2/-, 1/-, 1/-, 1/1, 1/1, -/1]
        6-8: [1/-, 1/-, 1/1, 1/1, -/1, -/2]
        9-12: [1/-, 1/1, -/1, -/1, -/2, -/3]
"""
GAMES = {
    "flat": FACTORS + GRID.format("flat", "even") + f"combat:\n  table:{ODDS}",
    "pointy": FACTORS
    + GRID.format("pointy", "odd")
    + f"""
combat:
  attack: if type = armor and target.terrain = city then defense else attack
  modifiers:
    Concentric: {{when: concentric, shift: +1}}
    Combined arms:
      when: any(attackers where type = armor) and any(attackers where type = infantry)
      roll: +1
    Armor in woods: {{for: attacker, when: type = armor and target.terrain = forest, attack: x1/2}}
    Defends only: {{for: attacker, when: attack mark = "()", attack: x0}}
    Shaken: {{for: defender, when: Disrupted, defense: -1}}
    Depth: {{defense: + count(defenders) - 1}}
    Breadth: {{shift: (count(attacking hexes) - 2) / 2}}
    Reserves: {{when: any(units where side = Red and hex != target and within 1 hex of target), roll: -1}}
  tables:
    Fire:
      when: sum(attackers, move) < 7
      by: attack
      columns: [1, 2 to 3, 4+]
      rows: {{1-3: ["-", "-", D], 4-6: ["-", D, E]}}
    Mobile:{ODDS}""",
    "spaces": FACTORS
    + "maps:\n  Main: {spaces: ground.csv, links: edges.csv}\n"
    + f"""
combat:
  dice: 2d6
  round: nearest
  modifiers:
    Pincer: {{when: concentric, attack: x3/2}}
  table:{DIFFERENCE}""",
    "blocks": GRID.format("flat", "odd")
    + "combat:\n  hits: if type = armor then 4 else if type = infantry then 6 else none\n",
}
TERRAIN = ("clear", "clear", "clear", "forest", "city", "hills", "marsh", "city|hills", "forest|marsh")
FEATURES = ("river", "river", "river", "cliff", "wall")
FIGURES = ("1", "1", "2", "2", "3", "3", "4", "6", "½", "1½", "0", "(2)")
UNITS_OF_SIDE = 14


class Skirmish(NamedTuple):
    side: str  # that attacks
    sources: list[str]
    target: str
    fighters: list[str]  # the ids of both sides' units


class Skirmishes:
    """One game, in which each scenario is a battle."""

    def __init__(self, name, folder):
        self.name, self.folder, self.rng = name, folder, random.Random(name)
        folder.mkdir(parents=True)
        self.write("units.csv", self.list_units())
        self.write("ground.csv", self.list_ground())
        self.write("edges.csv", ["from,to,feature"])
        self.write("game.yaml", [COMMON, GAMES[name]])
        neighbors = Project(folder).check().sound_game().boards["Main"].neighbors
        self.neighbors = {label: list(around) for label, around in neighbors.items()}
        self.write("edges.csv", self.list_edges())
        self.battles = [self.make_battle(number) for number in range(COUNTS[name])]
        scenarios = [f"  B{number}: {{setup: {number}.csv}}" for number in range(COUNTS[name])]
        self.write("game.yaml", [COMMON, GAMES[name], "scenarios:", *scenarios])
        self.game = Project(folder).check().sound_game()
        self.files, findings, _ = assemble_from_tables(self.game, lambda *_: None)
        assert not findings

    def write(self, file, lines):
        (self.folder / file).write_text("\n".join(lines) + "\n", "utf-8")

    def list_units(self):
        choose = self.rng.choice
        yield (
            "id,name,nation,type,kind,steps"
            if self.name == "blocks"
            else "id,name,nation,type,factors,reduced"
        )
        for letter, nation in (("w", "Westmark"), ("o", "Ostland")):
            for number in range(UNITS_OF_SIDE):
                faces = [f"{choose(FIGURES)}-{choose(FIGURES)}-{choose('246')}" for _ in range(2)]
                rest = "block,4" if self.name == "blocks" else ",".join(faces)
                type = choose(("infantry", "infantry", "armor", "artillery"))
                yield f"{letter}{number},{nation} {number},{nation},{type},{rest}"

    def list_ground(self):
        yield "space,polygon,terrain" if self.name == "spaces" else "hex,terrain"
        for column in range(1, 7):
            for row in range(1, 6):
                terrain = self.rng.choice(TERRAIN)
                if self.name != "spaces":
                    yield f"{column:02}{row:02},{terrain}"
                    continue
                # They lie like bricks.
                x, y = 160 * column + 80 * (row % 2), 130 * row
                polygon = f"{x},{y} {x + 160},{y} {x + 160},{y + 130} {x},{y + 130}"
                yield f'Vale {"ABCDEF"[column - 1]}{row},"{polygon}",{terrain}'

    def list_edges(self):
        rows = ["from,to,feature"]
        for label, around in self.neighbors.items():
            for other in around:
                if label < other:
                    features = self.rng.choices(FEATURES, k=self.rng.choice([0, 0, 1, 1, 2]))
                    rows += [f"{label},{other},{feature}" for feature in dict.fromkeys(features)]
        if self.name == "spaces":
            for label, other in (("Vale A1", "Vale F5"), ("Vale C3", "Vale F1")):
                rows.append(f"{label},{other},ferry")
                self.neighbors[label].append(other)
                self.neighbors[other].append(label)
        return rows

    def make_battle(self, number):
        """Write its set-up, and give it."""
        rng = self.rng
        target = rng.choice(sorted(self.neighbors))
        around = rng.sample(self.neighbors[target], len(self.neighbors[target]))
        sources = around[: rng.choice([1, 1, 2, 2, 3, 4])]
        side, letters = rng.choice([("Blue", "wo"), ("Red", "ow")])
        own, enemy = ([f"{letter}{n}" for n in rng.sample(range(UNITS_OF_SIDE), 12)] for letter in letters)
        placed = {own.pop(): source for source in sources for _ in range(rng.choice([1, 1, 2]))}
        placed |= {enemy.pop(): target for _ in range(rng.choice([1, 1, 2, 3]))}
        fighters = list(placed)
        # Those who only look on.
        placed |= {rng.choice([own, enemy]).pop(): hex for hex in around[len(sources) :][: rng.randrange(3)]}
        rows = [f'{id},{hex},"{self.make_state()}"' for id, hex in placed.items()]
        self.write(f"{number}.csv", ["unit,hex,state", *rows])
        return Skirmish(side, sources, target, fighters)

    def make_state(self):
        if self.name == "blocks":
            return f"revealed, {self.rng.randint(1, 4)}"
        return self.rng.choice(["", "", "reduced", "Disrupted", "reduced, Disrupted"])

    def work_out(self, number):
        battle = self.battles[number]
        return hexwright.Umpire(self.game, scenario=f"B{number}").odds(battle.sources, battle.target)

    def ask_python(self, number):
        """Every step of the sum, in no order."""
        steps, chances = [], []
        for line in self.work_out(number).steps:
            if found := re.match(r"  (\S+) +(\d+/\d+) +\d+%", line):
                chances.append(" ".join(found.groups()))
            elif not re.match(r"Chances:|  \d+ hits? ", line):
                steps.append(re.sub(", and hit .*", "", line.strip()))
        if self.name == "blocks":
            return sorted(step for step in steps if not step.startswith("Roll: "))
        return sorted([*steps, f"Chances: {', '.join(chances)}"])

    def ask_engine(self):
        module = self.folder / "game.vmod"
        module.write_bytes(zip_bytes(self.files))
        lines = [VOCABULARY]
        for number, battle in enumerate(self.battles):
            ids = json.dumps(" ".join(battle.fighters))
            lines.append(f'openScenario("B{number}"); playAs("{battle.side}");')
            lines.append(f'tell("{number}", fight({ids}));')
        told = play(module, "\n".join(lines), timeout=60 + 10 * len(self.battles))
        return [self.read_chat(told[str(number)], battle) for number, battle in enumerate(self.battles)]

    def read_chat(self, lines, battle):
        title, *others = lines
        assert title == f"* Battle 1: {battle.side} attacks {battle.target}"
        steps = [step for line in others for step in line.removeprefix("* ").split(" · ")]
        return sorted(steps)

    def digest_module(self):
        """A digest of every expression, text and trait that battles consist of."""
        root = etree.fromstring(self.files["buildFile.xml"])
        parts = root.xpath("//*[starts-with(@name, 'Battles - ') or starts-with(@desc, 'Battles - ')]")
        evaluated = ("propChanger", "reportFormat", "loopCount", "filter", "target", "hotkeys")
        texts = [part.get(name, "") for part in parts for name in evaluated]
        texts += root.xpath("//*[@name='Work out the odds']/@hotkeys")
        texts += root.xpath("//*[@name='Battles']/text()[starts-with(., '+/')]")
        # A message is named by the digest of its text, so the expressions speak for the messages too.
        assert len(texts) > 500
        return digest(*texts)


def read_record():
    return json.loads(gzip.decompress(RECORD.read_bytes()))


def write_record(record):
    RECORD.write_bytes(gzip.compress(json.dumps(record, ensure_ascii=False, indent=0).encode(), mtime=0))
