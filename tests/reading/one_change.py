"""Change one heading, cell or line of a sound game, and judge what comes of it.

A change is harmless if the pack stays the same, if the pack changes only as the edit says, or if there is a
new finding. Run `PYTHONPATH=tests python tests/reading/one_change.py GAME COUNT` to try many on any game.
"""

import csv
import io
import json
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hexwright.export.pack import write_pack_json
from hexwright.project import Project

# What other people call each column.
OTHER_HEADINGS = {
    "id": ["code", "key"],
    "name": ["title", "Designation", "Bezeichnung"],
    "nation": ["Country", "Owner", "Side", "Pays"],
    "kind": ["piece type", "Sorte"],
    "type": ["arm", "branch", "Gattung"],
    "size": ["echelon", "level"],
    "class": ["mobility", "move type"],
    "factors": ["Combat", "Strength", "front", "Werte"],
    "reduced": ["Back", "flip side", "Rückseite"],
    "steps": ["pips", "max steps"],
    "count": ["Number", "amount", "qty"],
    "color": ["fill", "Farbe"],
    "unit": ["counter", "who"],
    "hex": ["where", "position", "Feld"],
    "turn": ["Turn of entry", "arrives", "Runde"],
    "state": ["Status", "condition", "Zustand"],
    "terrain": ["ground", "Gelände"],
    "place": ["City", "town name"],
    "feature": ["what", "via"],
    "rank": ["importance", "Rang"],
    "move": ["cost", "MP"],
    "text": ["effect", "Wirkung"],
    "aliases": ["aka", "other names"],
}
REMARKS = [
    "2nd Army",
    "NORTHERN FRONT",
    "Reserves:",
    "Optional units",
    "See the errata for these.",
    "# Withdrawals",
]
# The keys of the pack that a column may change, beside the one of its own name.
PLACING = {"map", "hex", "box", "area", "position", "board", "space", "further_hexes", "areas"}
KEYS_OF_COLUMN = {
    "nation": {"side", "color"},
    "kind": {
        "piece_type",
        "hidden",
        "back",
        "back_is_step",
        "conditions",
        "numbers",
        "facings",
        "steps",
        "facing",
    },
    "terrain": {"rank"},
    "type": {"move_class"},
    "class": {"move_class"},
    "factors": {"steps", "step"},
    "reduced": {"steps", "step", "back"},
    "steps": {"step"},
    "state": {"step", "revealed", "conditions", "numbers", "facing"},
    "hex": PLACING,
    "region": PLACING,
    "feature": {"move", "rail", "kind", "zoc"},
    "reduced_name": {"back"},
}
# These say what a row is about, or how many records it makes, so whole records come and go with them.
NAMING_COLUMNS = {"id", "unit", "hex", "space", "name", "from", "to", "place", "count", "feature"}
# These follow from other facts, which are compared themselves.
DERIVED = {
    "rightful_territory",
    "board_territory",
    "changes",
    "outlook",
    "regions",
    "neighbors",
    "touches",
    "factors",
}
IDENTITIES = ("id", "unit", "hexes", "ends", "spaces", "name")


class Fact(NamedTuple):
    section: str
    record: str
    key: str
    value: str


class Difference(NamedTuple):
    lost: list[Fact]
    gained: list[Fact]

    @property
    def facts(self):
        return self.lost + self.gained


class Edit(NamedTuple):
    description: str
    content: str
    explains: Callable[[Difference], bool] = lambda _: False  # by default, it should change nothing


def list_facts(node, section="", record=""):
    """The values in a pack, each with the record that holds it. The order of records does not count."""
    for key, value in node.items():
        if key in DERIVED:
            continue
        if isinstance(value, list) and all(isinstance(each, dict) for each in value) and key != "ends":
            for each in value:
                name = next((each[key] for key in IDENTITIES if each.get(key) and is_name(each, key)), "")
                yield from list_facts(each, f"{section}/{key}", f"{record} {spell(name)}")
        elif key == "units":
            yield Fact(section, record, key, spell(sorted(value)))
        else:
            yield Fact(section, record, key, spell(value))


def is_name(record, key):
    return key not in ("hexes", "spaces") or isinstance(record[key][0], str)


def spell(value):
    return json.dumps(value, ensure_ascii=False, sort_keys=True).casefold()


def holds(text, cell):
    return spell(cell.strip())[1:-1] in text


def misspell(rng, text):
    """The text with a letter dropped, doubled or swapped with the next, and the word that has that slip."""
    words = list(re.finditer(r"[^\W\d_]{3,}", text))
    if not words:
        return text, ""
    word = rng.choice(words)
    letters, i = word[0], rng.randrange(len(word[0]) - 1)
    middle = rng.choice([letters[i + 1], letters[i] + letters[i : i + 2], letters[i + 1] + letters[i]])
    slip = letters[:i] + middle + letters[i + 2 :]
    return text[: word.start()] + slip + text[word.end() :], slip


def write_csv(rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()


def change_heading(rng, rows):
    header, *body = rows
    column = rng.randrange(len(header))
    old = header[column]
    new = rng.choice([misspell(rng, old)[0], old.upper(), "", *OTHER_HEADINGS.get(old, [])])

    def explains(difference):
        # Only a column of the maker's own may be renamed freely.
        return all(fact.key == "properties" for fact in difference.facts)

    changed = [*header[:column], new, *header[column + 1 :]]
    return Edit(f"heading '{old}' becomes '{new}'", write_csv([changed, *body]), explains)


def change_cell(rng, rows):
    line, column = rng.randrange(1, len(rows)), rng.randrange(len(rows[0]))
    row = rows[line] + [""] * (len(rows[0]) - len(rows[line]))
    old = row[column]
    other = (rng.choice(rows[1:]) + row)[column]
    new = rng.choice(["", other, other, misspell(rng, old)[0], f" {old.upper()} ", f"({old})", "?", '"', "-"])
    changed = [*row[:column], new, *row[column + 1 :]]
    content = write_csv([*rows[:line], changed, *rows[line + 1 :]])
    description = f"line {line + 1}: {rows[0][column]} '{old}' becomes '{new}'"
    return Edit(description, content, lambda difference: follows_cell(rows[0][column], row, new, difference))


def follows_cell(heading, row, new, difference):
    """Whether only the row's own records have changed, in what the column gives, and to the new value."""
    if not is_about([*row, new], difference):
        return False
    keys = {heading, "properties", *KEYS_OF_COLUMN.get(heading, ())}
    if heading not in NAMING_COLUMNS and not all(fact.key in keys for fact in difference.facts):
        return False
    # The pack has these in other words: a state as a step, a count as copies, a place as its hex.
    is_translated = heading in ("state", "count", "steps", "turn", "region", "move") or not is_label(
        heading, new
    )
    return is_translated or any(holds(fact.record + fact.value, new) for fact in difference.gained) or not new


def is_label(heading, text):
    return heading not in ("hex", "from", "to") or text.isdigit()


def is_about(cells, difference):
    """Whether each record that has changed is named by one of the cells, or holds a hex that one names."""
    names = [part for cell in cells for part in cell.split("|") if part.strip()]
    if any(re.fullmatch(r"\d{4}-\d{4}", name) for name in names):
        return True
    records = {}
    for fact in difference.facts:
        records.setdefault((fact.section, fact.record), [fact.record]).append(fact.value)
    return all(any(holds(" ".join(texts), name) for name in names) for texts in records.values())


def change_row(rng, rows):
    line = rng.randrange(1, len(rows))
    above, row, below = rows[:line], rows[line], rows[line + 1 :]
    remark = rng.choice(REMARKS)
    padded = [remark] + [""] * (len(row) - 1)

    def is_own(difference):
        return is_about(row, difference)

    return rng.choice(
        [
            Edit(f"line {line + 1} is deleted", write_csv(above + below), is_own),
            Edit(f"line {line + 1} is doubled", write_csv([*above, row, row, *below]), is_own),
            Edit(f"line {line + 1} goes to the end", write_csv([*above, *below, row])),
            Edit(f"line {line + 1} goes above the header", write_csv([row, *above, *below])),
            Edit(f"'{remark}' goes above line {line + 1}", write_csv([*above, padded, row, *below])),
            Edit(f"line {line + 1} runs into the next", write_csv([*above, row]).rstrip() + write_csv(below)),
            Edit(f"line {line + 1} moves one cell right", write_csv([*above, ["", *row], *below])),
            Edit("the header is deleted", write_csv(rows[1:])),
        ]
    )


def change_line(rng, content, is_list):
    """A slip in game.yaml or in a printed list."""
    lines = content.split("\n")
    number = rng.choice([i for i, line in enumerate(lines) if line.strip()])
    line = lines[number]
    misspelt, slip = misspell(rng, line)

    def put(*new):
        return "\n".join([*lines[:number], *new, *lines[number + 1 :]])

    def shows_slip(difference):
        return any(holds(fact.record + fact.value, slip) for fact in difference.gained)

    edits = [
        Edit(f"'{line}' becomes '{misspelt}'", put(misspelt), shows_slip),
        Edit(f"'{line}' becomes '{misspelt}'", put(misspelt), shows_slip),
        Edit(f"'{line}' is indented", put(f"  {line}")),
        Edit(f"'{line}' loses an indent", put(line.removeprefix("  "))),
        Edit(f"'{line}' loses its colon", put(line.replace(":", "", 1))),
    ]
    if is_list:
        edits.append(Edit(f"a heading goes above '{line}'", put(rng.choice(REMARKS), line)))
    return rng.choice(edits)


def choose_edit(rng, path):
    content = path.read_text("utf-8")
    if path.suffix != ".csv":
        return change_line(rng, content, is_list=path.suffix != ".yaml")
    rows = [row for row in csv.reader(io.StringIO(content)) if row]
    return rng.choice([change_heading, change_cell, change_cell, change_row])(rng, rows)


def read_game(folder):
    """The fingerprints of a game's findings, and a way to get the facts of its pack."""
    result = Project(folder).check(with_documents=False)
    fingerprints = {finding.fingerprint for finding in result.report.findings}
    return fingerprints, lambda: Counter(list_facts(json.loads(write_pack_json(result.sound_game()))))


def try_changes(folder, seeds):
    """For each seed, its outcome and its description. Each file is put back after its change."""
    usual_findings, make_facts = read_game(folder)
    usual_facts = make_facts()
    project = Project(folder)
    charts = {table.file for table in project.load().tables if table.contents == "a chart"}
    paths = [path for path in sorted(project.source_paths) if path.suffix in (".csv", ".yaml", ".md", ".txt")]
    paths = [path for path in paths if path.name not in charts]
    for seed in seeds:
        rng = random.Random(seed)
        path = rng.choice(paths)
        original = path.read_bytes()
        edit = choose_edit(rng, path)
        description = f"seed {seed}, {path.name}: {edit.description}"
        path.write_text(edit.content, "utf-8")
        fingerprints, make_facts = read_game(folder)
        path.write_bytes(original)
        if fingerprints - usual_findings:
            yield "reported", description
            continue
        facts = make_facts()
        difference = Difference(list(usual_facts - facts), list(facts - usual_facts))
        if not difference.facts:
            yield "same", description
        elif edit.explains(difference):
            yield "as edited", description
        else:
            yield "misread", f"{description}: lost {difference.lost[:2]}, gained {difference.gained[:2]}"


if __name__ == "__main__":
    game, count = Path(sys.argv[1]).resolve(), int(sys.argv[2])
    with tempfile.TemporaryDirectory() as scratch:
        # The folder above is copied, since games may share a map.
        copy = shutil.copytree(game.parent, Path(scratch) / "games") / game.name
        outcomes = Counter()
        for outcome, description in try_changes(copy, range(count)):
            outcomes[outcome] += 1
            if outcome == "misread":
                print(description)
        print(dict(outcomes))
