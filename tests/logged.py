"""Logs for tests: those that VASSAL recorded, and others that are written from a few words."""

import json
import shutil
import zipfile
from dataclasses import replace

from games import append, game
from hexwright.findings import Source
from hexwright.model.in_play import UNIT_ID
from hexwright.vassal.commands import (
    Player,
    SetTurn,
    encode_counter_level,
    encode_list_level,
    encode_turn_state,
)
from hexwright.vassal.saves import parse_save
from hexwright.vassal.sequence import encode
from support import DATA, run

LOGS = DATA / "logs"
ANN = Player("ann-password", "Ann", "Blue")


def raid(tmp_path, yaml=""):
    """The game of most logs, with more in its game.yaml."""
    folder = shutil.copytree(LOGS / "raid", tmp_path / "raid")
    append(folder / "game.yaml", yaml)
    return folder


def write_log(path, module, folder, lines):
    """A log of Ann's, from the module's first scenario. Each line is a step:

    `foot to 0102`, `foot to Arrivals`, `levy#2 to 0102`, `next phase`, `last phase`, `roll`, `set NAME=VALUE`
    """
    played = game(folder)
    with zipfile.ZipFile(module) as archive:
        name = next(name for name in archive.namelist() if name.endswith(".vsav"))
        save = parse_save(archive.read(name), Source(name))
    phases, steps = 0, []
    for line in lines:
        if line.endswith(" phase"):
            phases += 1 if line == "next phase" else -1
            steps.append(_write_turn(played, phases))
        elif line == "roll":
            steps.append("MutableProperty\t1d6_result\t1\t5\tModule")
        elif line.startswith("set "):
            name, value = line.removeprefix("set ").split("=")
            steps.append(f"MutableProperty\t{name}\t\t{value}\tModule")
        else:
            steps.append(_write_move(played, save, *line.split(" to ")))
    text = encode([save.text, ANN.encode(), *(f"LOG\t{step}" for step in steps)], "\x1b")
    path.write_bytes(replace(save, text=text).to_bytes())
    return path


def _write_turn(played, phases_gone):
    count = len(played.calendar.phases or played.sides)
    turn, phase = divmod(phases_gone, count)
    inner = encode_list_level(phase, count)
    if played.calendar.turns:
        return SetTurn(encode_turn_state(encode_list_level(turn, played.calendar.turns, inner))).encode()
    return SetTurn(encode_turn_state(encode_counter_level(turn + 1, inner))).encode()


def _write_move(played, save, unit, place):
    unit, _, nth = unit.partition("#")
    ids = [saved.id for saved in save.pieces if saved.piece.properties().get(UNIT_ID) == unit]
    window, (x, y) = place, (10, 10)
    for map in played.maps.values():
        if place in map.board:
            window, (x, y) = map.name, map.board.center(place)
    return f"M/{ids[int(nth or 1) - 1]}/{window}/{round(x)}/{round(y)}/null/null/0/0/null/{ANN.password}"


def check_log(log, folder, *options):
    """The report, as JSON."""
    return json.loads(run("check", log, "--game", folder, "--format", "json", *options).stdout)


def list_messages(log, folder, *options):
    return [finding["message"] for finding in check_log(log, folder, *options)["findings"]]


def export_log(log, *options):
    result = run("export", "log", log, *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
