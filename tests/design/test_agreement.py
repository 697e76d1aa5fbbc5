"""On random hexes and spaces, tables, rules, commands and Python agree on places, distances and ways."""

import json
import random
import re
from contextlib import suppress
from itertools import product

import pytest

import hexwright
from games import append, write_game
from support import run

SEEDS = range(12)
GAME = """
nations:
  West: {{side: Blue}}
  East: {{side: Red}}
terrain:
  clear: {{move: 1}}
  marsh: {{move: {{default: 2, motor: no}}}}
  sea: {{passable: false}}
features:
  river: {{kind: edge, move: 1}}
  cliff: {{kind: edge, passable: false, zoc: false}}
  railway: {{kind: link, move: 1/3}}
maps:
  Main:
    grid: {{top_left: 0101, bottom_right: 0605, orientation: {orientation}, shifted: {shifted}}}
    missing: [{missing}]
    hexes: hexes.csv
    hexsides: sides.csv
    links: links.csv
boxes: {{Depot: {{nation: West}}}}
units: units.csv
"""


class RandomGame:
    """A small map with seas, cliffs, railways, a hole, and a box that a link leads to."""

    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.folder = folder
        self.labels = [f"{column:02}{row:02}" for column, row in product(range(1, 7), range(1, 6))]
        missing = self.labels.pop(self.random.randrange(len(self.labels)))
        orientation, shifted = self.random.choice(["flat", "pointy"]), self.random.choice(["odd", "even"])
        yaml = GAME.format(orientation=orientation, shifted=shifted, missing=missing)
        self.town = self.pick()
        links = f"from,to,feature,move\n{self.pick()},Depot,railway,2\n"
        write_game(folder, yaml, hexes=self._hexes(), sides="from,to,feature\n", links=links, units="id\nu\n")
        append(folder / "sides.csv", self._hexsides())
        self.geography = hexwright.Geography(self.unchecked_pack())

    def pick(self):
        return self.random.choice(self.labels)

    def unchecked_pack(self):
        # A random map has towns in the sea and land that cannot be reached.
        if "severity" not in (self.folder / "game.yaml").read_text("utf-8"):
            append(self.folder / "game.yaml", "severity: {place-in-water: off, unreachable-hex: off}")
        return hexwright.load(self.folder)

    def _hexes(self):
        rows = ["hex,terrain,nation,place"]
        for label in self.labels:
            terrain = self.random.choice(["clear", "clear", "marsh", "sea"])
            nation = "West" if label < "0300" else "East"
            rows.append(f"{label},{terrain},{nation},{'Town' if label == self.town else ''}")
        return "\n".join(rows) + "\n"

    def _hexsides(self):
        rows = []
        for hex in self.unchecked_pack().maps[0].hexes:
            for other in hex.neighbors:
                if hex.id < other and self.random.random() < 0.6:
                    rows.append(
                        f"{hex.id},{other},{self.random.choice(['river', 'cliff', 'railway', 'railway'])}"
                    )
        return "\n".join(rows)

    def command(self, query, *arguments, source=None):
        result = run("hex", query, source or self.folder, *arguments, "--format", "json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def pack_file(self):
        path = self.folder / "game.pack.json"
        assert run("export", "pack", self.folder, "-o", path).exit_code == 0
        return path

    def rules_disagree(self, claims):
        """The conditions that do not hold in exactly the hexes claimed for them."""
        rules = ["rules:"]
        for number, (condition, labels) in enumerate(claims.items()):
            require = f"count(hexes where {condition}) = {len(labels)}"
            if labels:
                require += f" and count(hexes where {condition} and in ({', '.join(labels)})) = {len(labels)}"
            rules.append(f"  Claim {number}.: {{require: '{require}'}}")
        append(self.folder / "game.yaml", "\n".join(rules))
        errors = [f for f in hexwright.check(self.folder) if f.severity == "error"]
        assert {f.check for f in errors} <= {"broken-rule"}, errors
        return [c for number, c in enumerate(claims) if any(f"Claim {number}." in f.message for f in errors)]


class RandomSpaces(RandomGame):
    """Areas laid like bricks, with holes, and some points. Links of every sort join any two."""

    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.folder = folder
        shapes = {}
        for column, row in self.random.sample(list(product(range(5), range(4))), 17):
            left = 10 + column * 100 + self.random.choice([0, 1]) + row % 2 * 50
            shapes[f"Area {column}{row}"] = f',,"{left},{10 + row * 80},99,80"'
        shapes |= {f"Point {number}": f"700,{50 + number * 70}," for number in range(6)}
        self.labels = list(shapes)
        self.town = self.pick()
        spaces = ["space,x,y,rect,terrain,nation,place"]
        for number, (label, shape) in enumerate(shapes.items()):
            terrain = self.random.choice(["clear", "clear", "marsh", "sea"])
            nation = "West" if number < 8 else "East"
            spaces.append(f"{label},{shape},{terrain},{nation},{'Town' if label == self.town else ''}")
        links = ["from,to,feature,move", f"{self.pick()},Depot,railway,2"]
        for _ in range(16):
            way = self.random.choice([",", ",", ",3", "railway,", "railway,", "river,", "cliff,"])
            links.append(f"{self.pick()},{self.pick()},{way}")
        yaml = re.sub(r"grid: .*hexes\.csv", "spaces: spaces.csv", GAME, flags=re.DOTALL).format()
        tables = {"spaces": "\n".join(spaces), "links": "\n".join(links), "sides": "from,to,feature\n"}
        write_game(folder, yaml, units="id\nu\n", **tables)
        for space in self.unchecked_pack().boards[0].spaces:
            for other in space.touches:
                if space.id < other and self.random.random() < 0.4:
                    append(
                        folder / "sides.csv", f"{space.id},{other},{self.random.choice(['river', 'cliff'])}"
                    )
        self.geography = hexwright.Geography(self.unchecked_pack())


@pytest.fixture(params=product([RandomGame, RandomSpaces], SEEDS), ids=lambda p: f"{p[0].__name__}-{p[1]}")
def world(request, tmp_path):
    kind, seed = request.param
    return kind(tmp_path / "game", seed)


def labels_of(hexes):
    return sorted(hex.label for hex in hexes if hex.map)


def list_placed_labels(scenario, placement):
    if placement.area is None:
        return [placement.hex or placement.space]
    if placement.area in scenario.board_areas:
        return sorted(scenario.board_areas[placement.area][0].spaces)
    return sorted(scenario.areas[placement.area][0].hexes)


def test_a_wrong_claim_is_caught(tmp_path):
    world = RandomGame(tmp_path / "game", 0)
    elsewhere = next(label for label in world.labels if label != world.town)
    assert world.rules_disagree({"in Town": [elsewhere], "in (Town)": [world.town]}) == ["in Town"]


def test_places(world):
    a, b = world.pick(), world.pick()
    spellings = [a.upper()] if isinstance(world, RandomSpaces) else [a.lstrip("0"), f"{a}-{b}"]
    in_rules = [*spellings, "Town", "East"]
    places = [*in_rules, f"within 2 hexes of {a}", "within 1 hex of East", "adjacent to Town", f"{a} or Town"]
    # A space may have no neighbour.
    if not any(step.adjacent for step in world.geography.neighbors("Town")):
        places.remove("adjacent to Town")
    expected = {place: labels_of(world.geography.hexes(place)) for place in places}

    # The command lists a region, and a set-up has an area or a hex.
    regions = "".join(f"\n  R{number}: ['{place}']" for number, place in enumerate(places))
    append(world.folder / "game.yaml", f"regions:{regions}\nscenarios: {{S: setup.csv}}")
    (world.folder / "units.csv").write_text("id,kind,count\nu,marker,unlimited\n", "utf-8")
    (world.folder / "setup.csv").write_text(
        "unit,hex\n" + "".join(f"u,{place}\n" for place in places), "utf-8"
    )
    pack_file = world.pack_file()
    scenario = hexwright.load(pack_file).scenarios[0]
    from_file = hexwright.Geography(hexwright.load(pack_file))
    for number, (place, placement) in enumerate(zip(places, scenario.placements, strict=True)):
        in_setup = list_placed_labels(scenario, placement)
        in_region = sorted(hex["id"] for hex in world.command("region", f"R{number}")["hexes"])
        assert in_setup == in_region == labels_of(from_file.hexes(place)) == expected[place], place
        zone = [hex["id"] for hex in world.command("zoc", place)["hexes"]]
        assert zone == [hex.label for hex in world.geography.zone_of_control(place)]

    claims = {f"in {place}": expected[place] for place in in_rules}
    claims |= {place: expected[place] for place in places if place.startswith("within")}
    claims[f"in zoc({a})"] = labels_of(world.geography.zone_of_control(a))
    assert world.rules_disagree(claims) == []


def test_distances(world):
    center, pack_file = world.pick(), world.pack_file()
    distances = {}
    for label in world.labels:
        # Two spaces that nothing joins have none.
        with suppress(ValueError):
            distances[label] = world.geography.distance(center, label)
    assert isinstance(world, RandomSpaces) or len(distances) == len(world.labels)
    for label in world.random.choices(list(distances), k=3):
        for source in (world.folder, pack_file):
            assert world.command("distance", center, label, source=source) == {"distance": distances[label]}
    claims = {}
    for radius in range(6):
        claims[f"within {radius} hexes of {center}"] = [
            label for label in distances if distances[label] <= radius
        ]
    assert world.rules_disagree(claims) == []


def test_paths(world):
    pack_file = world.pack_file()
    for unit_class, goal in product(("default", "motor"), (world.pick(), "West")):
        start, avoid = world.pick(), world.pick()
        route = world.geography.path(start, goal, unit_class=unit_class, avoid=avoid)
        for source in (world.folder, pack_file):
            answer = world.command(
                "path", start, goal, "--class", unit_class, "--avoid", avoid, source=source
            )
            assert answer["cost"] == (route and route.cost)
            assert [hex["id"] for hex in answer["hexes"]] == [
                hex.label for hex in (route.hexes if route else ())
            ]
        if route:
            assert world.geography.cost(route.hexes, unit_class=unit_class) == route.cost


def test_traces(world):
    claims = {}
    for source, rail in product((world.pick(), "Town", "West", "Depot"), (False, True)):
        blocked = world.random.sample(world.labels, 4)
        lines = {
            label: world.geography.line_of_communication(label, source, avoid=blocked, rail=rail)
            for label in world.labels
        }
        start = world.pick()
        options = [word for label in blocked for word in ("--avoid", label)] + ["--rail"] * rail
        assert world.command("trace", start, source, *options)["cost"] == (lines[start] and lines[start].cost)
        function = "trace rail" if rail else "trace"
        claims[f"in {function}({source}, ({', '.join(blocked)}))"] = [
            label for label in lines if lines[label]
        ]
    assert world.rules_disagree(claims) == []
