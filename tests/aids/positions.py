"""Seeded random games in progress, as saves, with Python's answers and the engine's for each."""

import json
import random
import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from lxml import etree

from hexwright.board.location import Location
from hexwright.checks.rules._breaches import find_breach
from hexwright.export.module import new
from hexwright.export.module.box_areas import lay_out_unprinted_boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import ELIMINATED
from hexwright.export.module.position.check import is_about_arrivals, is_about_play
from hexwright.export.module.toolbar import list_phases
from hexwright.findings import Source
from hexwright.model.pieces import PieceState
from hexwright.model.scenarios import MapPoint, Placement
from hexwright.modules.chosen_levels import begin_entry, name_levels_property
from hexwright.resolve.save_readers import open_save_reader
from hexwright.resolve.saved_game import PositionReader
from hexwright.rules.engine import RuleEngine
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.values import GamePiece, show_decimal, show_value
from hexwright.rules.victory import find_standing
from hexwright.vassal.archive import Metadata
from hexwright.vassal.commands import SetProperty, SetTurn, encode_list_level, encode_turn_state
from hexwright.vassal.logs import play_log
from hexwright.vassal.saves import encode_saved_game, pack_save, parse_save
from hexwright.vassal.text import remove_guards

BUTTONS = (
    "Check the position",
    "Check the selected arrivals",
    "Count the victory points",
    "Show the statuses",
)
# How far a piece of a large game strays from where a scenario puts it.
STRAY = 4
BRIEFLY = {
    "the count is": "count",
    "; the limit is": ", limit",
    "; it should be at least": ", at least",
    "; it should be": ", should be",
}
AIDS = (Path(__file__).parent / "aids.bsh").read_text()


class SaveMaker:
    def __init__(self, game):
        self.game = game
        builder = ModuleBuilder(game, etree.Element("module"), None)
        new._add_basics(builder)
        self.writer = new._add_windows(builder)
        builder.maps[ELIMINATED] = ELIMINATED
        self.engine = RuleEngine(game)
        markers = {marker.unit for _, printed in game.printed_tracks for marker in printed.markers}
        self.units = [unit for id, unit in game.units.items() if id not in markers]
        self.hexes = [Location(name, label) for name, board in game.boards.items() for label in board]

    def make(self, seed):
        """The bytes of a save."""
        rng, game = random.Random(seed), self.game
        began_as = rng.choice(game.scenarios)
        turn = rng.randint(began_as.start, game.calendar.turns or 30)
        tracks = {track.name: rng.randint(track.least, min(track.most, 120)) for track in game.tracks}
        scenario = replace(began_as, start=turn, tracks=tracks, placements=tuple(self.place(rng, began_as)))
        if self.writer.arrivals:
            self.writer.arrivals = {**self.writer.arrivals, scenario: self.writer.arrivals[began_as]}
        commands = self.writer.write_commands(scenario)
        if game.calendar.turns:
            phase = encode_list_level(rng.randrange(len(list_phases(game))), len(list_phases(game)))
            commands.append(
                SetTurn(encode_turn_state(encode_list_level(turn - 1, game.calendar.turns, phase))).encode()
            )
        for name, status in self.engine.find_rulebook(scenario.options).statuses.items():
            nations = rng.sample(list(game.nations), rng.choice([0, 0, 1, 2]))
            levels = [None, *(level.name for level in status.levels)]
            entries = "".join(f"{begin_entry(nation, rng.choice(levels))}{turn}>" for nation in nations)
            commands.append(SetProperty(name_levels_property(name), entries).encode())
        return pack_save(encode_saved_game(commands), Metadata(game.name, game.version), scenario.name)

    def place(self, rng, scenario):
        # Some positions have nothing hidden and nothing eliminated, so that all can be judged.
        hiding, dying, presence = rng.choice([0, 0, 0.5]), rng.choice([0, 0.15]), rng.uniform(0.3, 1)
        boxes = [box.location for box in self.game.boxes]
        for unit, home in self.list_pieces(scenario):
            if rng.random() > presence:
                continue
            where = rng.choice(self.hexes)
            if home:
                near = self.game.boards[home.map].within([home.label], rng.choice([0, 1, STRAY]))
                where = Location(home.map, rng.choice(sorted(near)))
            if unit.piece_type.is_unit and rng.random() < dying:
                where = MapPoint(ELIMINATED, (60, 60), None)
            elif boxes and rng.random() < 0.1:
                where = rng.choice(boxes)
            yield Placement(unit, unit.origin, where, state=make_state(rng, unit, hiding))

    def list_pieces(self, scenario):
        if len(self.hexes) < 200:
            return [(unit, None) for unit in self.units for _ in range(unit.count or 2)]
        return [(placed.unit, placed.hex) for placed in scenario.placements if placed.hex]


def make_state(rng, unit, hiding):
    type = unit.piece_type
    state = PieceState(
        steps_lost=rng.choice([0, rng.randrange(len(unit.faces))]),
        is_revealed=type.is_concealed and rng.random() >= hiding,
        conditions=tuple(one.name for one in type.conditions if rng.random() < 0.2),
        facing=rng.randrange(type.facings) if type.can_turn else 0,
    )
    return state.with_numbers(type, {one.name: rng.randint(one.least, one.most) for one in type.numbers})


def choose_arrivals(game, seed):
    """The ids of the units whose pieces are selected, where they are not hidden."""
    return random.Random(seed).sample(list(game.units), len(game.units) // 4)


def ask_python(game, engine, save, left, arriving):
    """What the aids should say of a save. `left` has the rules that the module leaves to the players."""
    save = parse_save(save, Source("save"))
    with open_save_reader(game, save, reveal=False) as reader:
        positions = PositionReader(game, save, None, False, reader, lay_out_unprinted_boxes(game))
        scenario = positions.read_position(play_log(save).end)
    rulebook = engine.find_rulebook(scenario.options)
    state = engine.make_timeline(scenario, is_in_progress=True).make_state(scenario.start)
    placements = [
        placed._replace(turn=scenario.start) if placed.unit.id in arriving and placed.hex else placed
        for placed in scenario.placements
    ]
    position = engine.make_position(replace(scenario, placements=tuple(placements)), is_in_progress=True)
    with_arrivals = TurnState(position, scenario.start, state.levels, are_units_placed=True)
    answers = {}
    for rule in rulebook.rules.values():
        if rule.name not in left and rule.applies_in(scenario.name) and is_about_play(rule):
            answers |= judge_rule(game, engine, rule, with_arrivals if is_about_arrivals(rule) else state)
    for hex, stack in state.position.stacks.items():
        if game.stacking and len(stack) > game.stacking:
            entry = f"{game.hex_name(hex)} (count {len(stack)}, limit {game.stacking})"
            answers.setdefault("Broken: Stacking limit", []).append(entry)
    for (status, nation), level in state.levels.items():
        remark = " (unless it has changed)" * bool(level.doubt) + " (set by hand)" * (
            (status, nation) in scenario.chosen_levels
        )
        answers.setdefault(f"Status: {status}, {level.name}", []).append(nation + remark)
    if victory := rulebook.find_victory(scenario.name):
        answers |= count_points(engine.evaluator, victory, state)
    return {key: sorted(value) for key, value in answers.items()}


def judge_rule(game, engine, rule, state):
    position, fields = state.position, engine.evaluator.fields
    arrivals = position.arrivals.get(state.turn, ())
    occupied = [piece.hex for piece in (*position.units, *position.markers, *arrivals)]
    is_by_pieces = rule.subject_kind == "hex" and (rule.is_stacking or len(fields.hexes) > 600)
    subjects = {
        "unit": [*position.units, *(piece for piece in arrivals if piece.is_unit)],
        "arrival": arrivals,
        "piece": position.pieces,
        "hex": dict.fromkeys(occupied) if is_by_pieces else fields.hexes,
        "place": fields.places,
        "nation": game.nations,
        "side": game.sides,
    }.get(rule.subject_kind, [None])
    broken, doubts = [], []
    for subject in subjects:
        if is_waived(game, rule, subject):
            continue
        try:
            breach = find_breach(engine.evaluator, rule, state, subject)
        except Undecidable:
            doubts.append(subject)
            continue
        if breach is None:
            continue
        figures = state_figures(breach.reason) if rule.count else ""
        if isinstance(subject, GamePiece):
            broken.append(f"{subject.name} in {game.hex_name(subject.location)}{shorten(figures)}")
        elif is_by_pieces:
            broken.append(game.hex_name(subject) + shorten(figures))
        else:
            name = name_subject(game, subject)
            broken.append(f"{name}: {figures}" if figures else name)
    pieces = [one for one in doubts if isinstance(one, GamePiece)]
    # Pieces are counted, and each of their places is named once.
    named = dict.fromkeys(piece.location for piece in pieces) or doubts
    unjudged = ["?"] * len(pieces) + [name_subject(game, one) for one in named]
    answers = {f"Broken: {rule.name}": broken, f"Not judged: {rule.name}": unjudged}
    return {key: value for key, value in answers.items() if value}


def name_subject(game, subject):
    return game.hex_name(subject) if isinstance(subject, Location) else show_value(subject or "")


def is_waived(game, rule, subject):
    """Whether the game has a waiver for just this nation or side, as eto has."""
    return any(waiver.match == f"{subject} breaks '{rule.name}'" for waiver in game.policy.waivers)


def state_figures(clause):
    """The count and its limit, with a fraction as the chat has it."""
    facts = {name: show_decimal(sum(map(Fraction, str(fact).split()))) for name, fact in clause.facts.items()}
    return clause.wording.format(**facts)


def shorten(figures):
    """The same, as an entry of a list has them."""
    for long, short in BRIEFLY.items():
        figures = figures.replace(long, short)
    return f" ({figures})" if figures else ""


def count_points(evaluator, victory, state):
    try:
        standing = find_standing(evaluator, victory, state)
    except Undecidable:
        return {"Victory": ["not known"]}
    answers = {
        f"Points of {side}": [show_decimal(sum(points.values()))] for side, points in standing.points.items()
    }
    if victory.score:
        answers["Score"] = [f"{show_decimal(standing.score)} {standing.level or ''}".strip()]
    for result, condition in victory.outright.items():
        if evaluator.evaluate(condition.tree, state):
            answers[f"Reached: {result}"] = [""]
    return answers


def write_snippet(saves, buttons):
    """BeanShell that opens each save, selects its arrivals, presses the buttons, and tells the chat."""
    lines = [AIDS]
    for number, (path, arriving) in enumerate(saves):
        lines.append(f"load({json.dumps(str(path))});")
        lines.append(f"selectUnits({json.dumps('|'.join(['', *arriving, '']))});")
        lines += [f"pressAid({json.dumps(text)});" for text in buttons]
        lines.append(f'tell("{number}", chat());')
    return "\n".join(lines)


def read_chat(lines, rule_names):
    """The same answers as `ask_python` gives, from what the buttons have said."""
    names = "|".join(map(re.escape, sorted([*rule_names, "Stacking limit"], key=len, reverse=True)))
    answers = {}
    for line in lines:
        line = remove_guards(line).removeprefix("* ")
        if found := re.fullmatch(rf"(Broken|Not judged): ({names})(?: \([\w., ]+\))?(.*)", line):
            kind, name, rest = found.groups()
            answers.setdefault(f"{kind}: {name}", []).extend(read_offenders(kind, rest))
        elif found := re.fullmatch(r"Status: ([^,]+, [^:(]+?)(?: \([\w., ]+\))?: (.*)", line):
            answers[f"Status: {found[1]}"] = found[2].split(", ")
        elif found := re.match(r"(Points of [^:]+): (.*?) \(", line):
            answers[found[1]] = [found[2]]
        elif found := re.match(r"Score: (.*?)(?:\. Level: (.*?))?\. (?:It |Victory conditions: )", line):
            answers["Score"] = [f"{found[1]} {found[2] or ''}".strip()]
        elif found := re.match("Reached, which ends the game: (.*)", line):
            answers[f"Reached: {found[1]}"] = [""]
    of_victory = [key for key in answers if key.startswith(("Points", "Score", "Reached"))]
    if any("not known" in answers[key][0] for key in of_victory):
        answers = {key: value for key, value in answers.items() if key not in of_victory} | {
            "Victory": ["not known"]
        }
    return {key: sorted(value) for key, value in answers.items()}


def read_offenders(kind, rest):
    # With several maps, the engine also names the window that a box is in.
    listed = rest.split(". ")[0].replace(" on Boxes", "")
    if kind == "Not judged" and (found := re.fullmatch(r", for (\d+) pieces? in (.*)", listed)):
        return ["?"] * int(found[1]) + found[2].split("; ")
    # A semicolon parts two entries, unless it is in the figures or in the oddest unit's name.
    return re.split("; (?!the limit|it should|a/b)", re.sub(r"^, (in|by \d+ pieces?:|by) ", "", listed))
