"""Finding the one slip in a game's YAML that is behind many errors, by trying the game without it."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from hexwright.findings import CallError, Finding, FindingError
from hexwright.formats.yaml import parse_yaml
from hexwright.formats.yaml_errors import count_affordable_trials, list_syntax_repairs
from hexwright.formats.yaml_repairs import LineRepair, YamlLines
from hexwright.model.game_file import GameFile
from hexwright.model.game_spec import GameSpec
from hexwright.resolve.loading import LoadedGame, load_game

# Reading a large game takes seconds, so only the repairs that fit the schema best are tried in full.
_MOST_LOADS = 3
# A file with more slips than these, or errors at more lines, has some other trouble.
_MOST_SLIPS = 5
_MOST_ERRORS_FOLLOWED = 4


class _RepairTrial(NamedTuple):
    file: str
    repair: LineRepair
    loaded: LoadedGame


def explain_slips(root: Path, options: Sequence[str], loaded: LoadedGame) -> LoadedGame:
    """What a game that has errors gives, with one finding in place of all that follow from each slip."""
    slips: list[Finding] = []
    while len(slips) < _MOST_SLIPS and (trial := _find_best_trial(root, options, loaded)):
        slips.append(_describe_slip(trial, loaded))
        if loaded.game is None:
            # What else the repaired text gives may follow from a wrong guess.
            return loaded._replace(findings=tuple(slips))
        loaded = trial.loaded
    return loaded._replace(findings=(*slips, *loaded.findings))


def _find_best_trial(root: Path, options: Sequence[str], loaded: LoadedGame) -> _RepairTrial | None:
    """The repair that leaves the fewest errors, if any leaves fewer than there are."""
    best, fewest = None, _count_errors(loaded)
    for file in loaded.texts:
        for repair in islice(_list_likely_repairs(file, loaded), _MOST_LOADS):
            try:
                repaired = load_game(root, options, {**loaded.texts, file: repair.content})
            except CallError:
                continue
            if _count_errors(repaired) < fewest and not _spoils_what_holds_it(repair, file, loaded, repaired):
                best, fewest = _RepairTrial(file, repair, repaired), _count_errors(repaired)
            if fewest == 0:
                return best
    return best


def _spoils_what_holds_it(repair: LineRepair, file: str, loaded: LoadedGame, repaired: LoadedGame) -> bool:
    """Whether a key above the repair has become invalid, which only hides the errors in it."""
    if loaded.game is None:
        return False
    known = {(error.file, error.line) for error in _list_errors(loaded)}
    for error in _list_errors(repaired):
        is_above = error.file == file and (error.line or 0) < repair.line
        if error.check == "invalid-value" and is_above and (error.file, error.line) not in known:
            return True
    return False


def _list_likely_repairs(file: str, loaded: LoadedGame) -> list[LineRepair]:
    """The repairs that make a file fit the schema better, or answer an error elsewhere, the best first."""
    content = loaded.texts[file]
    lines = YamlLines(content)
    misfits = _count_misfits(content)
    if misfits is None:
        counted = [(_count_misfits(repair.content), repair) for repair in list_syntax_repairs(content)]
        fitting = [(count, repair) for count, repair in counted if count is not None]
    else:
        fitting = []
        near_errors = _list_repairs_near_errors(file, lines, loaded) if misfits else iter(())
        for repairs, most in ((near_errors, misfits - 1), (_list_unseen_repairs(lines, loaded), misfits)):
            for repair in islice(repairs, count_affordable_trials(content)):
                count = _count_misfits(repair.content)
                if count is not None and count <= most:
                    fitting.append((count, repair))
    ranks = {repair: (count, lines.count_odd_steps(repair)) for count, repair in fitting}
    return sorted(ranks, key=ranks.__getitem__)


def _list_repairs_near_errors(file: str, lines: YamlLines, loaded: LoadedGame) -> Iterator[LineRepair]:
    numbers = set()
    for error in _list_errors(loaded):
        # A misspelling is named already. `right_of A` is like a key too, but is none.
        is_misspelling = error.fix and str(error.facts.get("name")).replace("_", "").isalnum()
        # So is a file that is lacking, whose name a repair would only hide.
        is_named = is_misspelling or error.check == "missing-file"
        if error.file == file and error.line and not is_named:
            numbers.add(error.line)
    followed = sorted(numbers)[:_MOST_ERRORS_FOLLOWED]
    for number in dict.fromkeys([*followed, *(n for each in followed for n in lines.list_suspects(each))]):
        if number in lines.lines:
            yield from lines.list_repairs(number)


def _list_unseen_repairs(lines: YamlLines, loaded: LoadedGame) -> Iterator[LineRepair]:
    """The repairs of slips that fit the schema: an indented part of the game, and names that run together."""
    keys = {number: line.partition(":")[0] for number, line in lines.lines.items()}
    absent = set(GameSpec.spellings()) - set(keys.values())
    unknown = [str(error.facts["text"]) for error in _list_errors(loaded) if "text" in error.facts]
    unknown = list(dict.fromkeys(unknown))[:_MOST_ERRORS_FOLLOWED]
    for number, line in lines.lines.items():
        if keys[number].strip() in absent:
            repairs = lines.list_indent_repairs(number)
            yield from (repair for repair in repairs if f"\n{line.lstrip()}" in repair.content)
        if any(name in line for name in unknown):
            yield from lines.list_bracket_repairs(number)
        for first, second in permutations(unknown, 2):
            if f"{first} {second}" in line:
                yield from (each for each in lines.list_comma_repairs(number) if f"{first}," in each.mended)


def _count_misfits(content: str) -> int | None:
    """In how many places a text does not fit the schema. None if it is not YAML."""
    repeated_keys: list[Finding] = []
    try:
        GameFile.model_validate(parse_yaml(content, "", repeated_keys, explains=False))
    except FindingError:
        return None
    except ValidationError as failure:
        return len(repeated_keys) + failure.error_count()
    return len(repeated_keys)


def _list_errors(loaded: LoadedGame) -> list[Finding]:
    return [finding for finding in loaded.findings if finding.severity == "error"]


def _count_errors(loaded: LoadedGame) -> float:
    return len(_list_errors(loaded)) if loaded.game else float("inf")


def _describe_slip(trial: _RepairTrial, loaded: LoadedGame) -> Finding:
    """The slip's finding. A key that is unknown where it stands may be meant so, and is still called that."""
    symptom = None if loaded.game else loaded.findings[-1]
    slip = trial.repair.describe(trial.file, loaded.texts[trial.file], symptom)
    if "indent" in trial.repair.cause:
        for error in _list_errors(loaded):
            if (error.check, error.file, error.line) == ("unknown-key", slip.file, slip.line):
                return error.model_copy(update={"hint": slip.hint, "span": slip.span, "fix": slip.fix})
    return slip
