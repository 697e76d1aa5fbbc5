"""Change each cited figure of some games, one at a time, and count how many `contradicted-figure` catches.

python tools/change_figures.py [--missed] GAME...
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright.checks.registry import run_checks
from hexwright.checks.text.game_text import GameText
from hexwright.checks.text.section_figures import SectionFigures
from hexwright.documents.numerals import find_numerals
from hexwright.formats.tree import Text, text
from hexwright.model.game import Game
from hexwright.project import Project
from hexwright.resolve.cited_values import CitedValue, list_cited_values

# Every whole number that is no part of a word, an id or a decimal, whatever the check makes of it.
_NUMBER = re.compile(r"(?<![\w.])(?<![a-z]-)x?(?P<digits>[0-9]+)(?![\w.])")


class ChangeOutcome(NamedTuple):
    description: str
    is_in_text: bool  # whether the cited sections have the right number at all
    is_caught: bool
    quotes_it: bool  # whether the warning gives the right number as the text's


def try_changes(game: Game) -> Iterator[ChangeOutcome]:
    """What comes of making each figure one more, and one less."""
    values = list_cited_values(game)
    sound = _find_warnings(game, values)
    sections = SectionFigures(GameText(game, values, True))
    for written, cites in _list_texts(values):
        stated = {each.stated.value for cite in cites for each in sections.list_figures(cite) or ()}
        for number in _NUMBER.finditer(written):
            right = int(number["digits"])
            for wrong in (right + 1, right - 1) if right else (1,):
                start, end = number.span("digits")
                changed = text(f"{written[:start]}{wrong}{written[end:]}", written.source)
                warnings = _find_warnings(game, [_swap(value, written, changed) for value in values])
                quoted = [figure for fingerprint, figure in warnings.items() if fingerprint not in sound]
                quotes_it = any(
                    right in (each.value, 1 / (each.value or 1)) for each in find_numerals(", ".join(quoted))
                )
                yield ChangeOutcome(f"{written.source}: {changed}", right in stated, bool(quoted), quotes_it)


def _list_texts(values: list[CitedValue]) -> list[tuple[Text, tuple[str, ...]]]:
    """Each value, and each heading of a row or a victory level, with what it cites."""
    texts = {}
    for value in values:
        *_, holder, key = ("", *value.path)
        for written in (value.text, key) if holder in ("rows", "levels") else (value.text,):
            if isinstance(written, Text) and written.source.file.endswith(".yaml"):
                texts[id(written)] = (written, value.cites)
    return list(texts.values())


def _swap(value: CitedValue, old: Text, new: Text) -> CitedValue:
    path = tuple(new if key is old else key for key in value.path)
    return value._replace(path=path, text=new if value.text is old else value.text)


def _find_warnings(game: Game, values: list[CitedValue]) -> dict[str, str]:
    """The text's figure in each warning, by its fingerprint."""
    findings = run_checks(GameText(game, values, True), "text", "game.yaml").findings
    return {
        finding.fingerprint: str(finding.facts["stated"])
        for finding in findings
        if finding.check == "contradicted-figure"
    }


def main(arguments: list[str]) -> None:
    for folder in [argument for argument in arguments if argument != "--missed"]:
        game = Project(Path(folder)).check().game
        assert game is not None
        tally: Counter[str] = Counter()
        for outcome in try_changes(game):
            tally.update(changes=1, caught=outcome.is_caught, stated=outcome.is_in_text)
            tally.update(both=outcome.is_caught and outcome.is_in_text, quoted=outcome.quotes_it)
            if "--missed" in arguments and outcome.is_in_text and not outcome.is_caught:
                print("  missed:", outcome.description)
        print(
            f"{folder}: {tally['caught']} of {tally['changes']} changes caught; "
            f"{tally['both']} of {tally['stated']} where the section has the number; "
            f"{tally['quoted']} of the warnings quote it"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
