"""The steps that try one rule on each of its subjects, and say what they find."""

from collections.abc import Sequence
from typing import Any

from hexwright.export.module.position.offenders import OffenderFinder
from hexwright.export.module.position.stacks import ask_each_stack
from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.position.subjects import find_whether_in_force, list_subjects, name_subject
from hexwright.export.module.position.verdicts import EngineVerdict, judge, judge_count
from hexwright.export.module.position.wording import (
    cite,
    explain_doubt,
    state_rule,
    write_count,
    write_line,
    write_name,
    write_words,
)
from hexwright.export.module.translation.choices import fix
from hexwright.export.module.translation.code import (
    FALSE,
    TRUE,
    concatenate,
    is_positive,
    negate,
    pick,
    quote,
    quote_filter,
    read_integer,
)
from hexwright.export.module.translation.counting import count_in_windows
from hexwright.export.module.translation.fields import list_on_map, list_stack
from hexwright.export.module.translation.numbers import as_number
from hexwright.export.module.translation.reading import refuse_unknown_scenario
from hexwright.export.module.translation.regions import spell_out
from hexwright.export.module.translation.scope import PieceFrame, Scope
from hexwright.export.module.translation.translator import Translator
from hexwright.export.module.translation.truths import Truth, as_truth, conjoin
from hexwright.rules.entries import Rule

STACKING = "Stacking limit"
# Global properties: how many rules are broken, and how many were not judged in every case.
BROKEN, DOUBTED = "Aid_Broken", "Aid_Doubted"
# And for one rule: its breaches, and its cases that were not judged.
_BREACHES, _DOUBTS = "Aid_Breaches", "Aid_Doubts"


class TrialWriter:
    def __init__(self, steps: AidSteps, translator: Translator) -> None:
        self._steps = steps
        self._translator = translator
        self._reading = translator.reading
        self._game = steps.builder.game
        self._finder = OffenderFinder(steps, self._reading)

    def try_rule(self, rule: Rule) -> list[str]:
        """There are no steps for a rule that play cannot break. Raises Untranslatable."""
        subjects = list_subjects(self._translator, rule)
        return self._try_on_pieces(rule) if subjects is None else self._try_on_each(rule, subjects)

    def try_stacking(self, text: str) -> list[str]:
        """The game's own `stacking`."""
        game, translator = self._game, self._translator
        scope = Scope.on_piece()
        count = translator.counter.count(list_stack(translator, self._reading.pieces.hex, scope), scope)
        verdict = judge_count(count, as_number(fix(None)), as_number(fix(game.stacking)))
        verdict = verdict._replace(is_broken=ask_each_stack(translator, verdict.is_broken, fix(True)))
        return self._report_pieces(
            STACKING, text, verdict, list_on_map(translator, bool).windows, is_of_hexes=True
        )

    def _try_on_pieces(self, rule: Rule) -> list[str]:
        """Try a rule on each piece, or on the hex of each."""
        translator, pieces, kind = self._translator, self._reading.pieces, rule.subject_kind
        scope = Scope.on_piece(is_on_map=kind != "piece")
        is_piece = pieces.unit.map(lambda piece: piece is not None and (kind != "unit" or piece.is_unit))
        is_placed = pieces.location.map(bool) if kind == "piece" else pieces.is_in_hex
        is_due = translator.is_arriving if kind == "arrival" else fix(True)
        if kind == "hex":
            verdict = judge(translator, rule, Scope(subject=pieces.hex, frame=scope.frame), [])
            verdict = verdict._replace(is_broken=ask_each_stack(translator, verdict.is_broken, is_piece))
        else:
            verdict = judge(translator, rule, scope, [is_due, is_piece], [is_placed])
        is_broken = verdict.is_broken
        if is_broken.fails == TRUE:
            return []
        refuse_unknown_scenario(is_broken.holds + is_broken.fails)
        windows = (
            tuple(self._reading.names.locations) if kind == "piece" else list_on_map(translator, bool).windows
        )
        checks = self._report_pieces(
            cite(rule), state_rule(rule), verdict, windows, is_of_hexes=kind == "hex"
        )
        in_force = as_truth(find_whether_in_force(translator, rule, None)).holds
        return self._steps.run_if("try a rule of some scenarios", in_force, checks)

    def _report_hexes(
        self, title: str, text: str, verdict: EngineVerdict, windows: Sequence[str]
    ) -> list[str]:
        """Hexes are listed and not counted, so one look at each is enough."""
        steps, finder, is_broken = self._steps, self._finder, verdict.is_broken

        def report(condition: str, property: str, figures: str, start: str, end: str) -> list[str]:
            if condition == FALSE:
                return steps.assign(property, "0")
            line = write_line(start, quote(", in "), finder.write_places(), end)
            return [
                *finder.find(condition, windows, once_for_each_place=True, figures=figures),
                *steps.assign(property, pick(finder.write_has_found(condition, windows), "1", "0")),
                *steps.say(pick(is_positive(read_integer(property)), line, quote(""))),
            ]

        figures, statement = verdict.brief_figures, write_words(f". {text}")
        reason = concatenate(quote("."), explain_doubt(self._reading))
        return [
            *steps.tally(self._translator, is_broken.holds, is_broken.fails, figures),
            *report(is_broken.holds, _BREACHES, figures, f"Broken: {title}", statement),
            *report(is_broken.doubt, _DOUBTS, "", f"Not judged: {title}", reason),
            *self._count_rule(),
        ]

    def _report_pieces(
        self, title: str, text: str, verdict: EngineVerdict, windows: Sequence[str], is_of_hexes: bool
    ) -> list[str]:
        if is_of_hexes and not self._game.base:
            return self._report_hexes(title, text, verdict, windows)
        steps, finder, is_broken = self._steps, self._finder, verdict.is_broken
        breaches, doubts = read_integer(_BREACHES), read_integer(_DOUBTS)

        def count(condition: str) -> str:
            return "0" if condition == FALSE else count_in_windows(windows, quote_filter(condition))

        # Where all is well, one look at each piece is enough.
        checks = steps.tally(self._translator, is_broken.holds, is_broken.fails, verdict.brief_figures)
        checks += steps.assign(_DOUBTS, count(negate(is_broken.fails)))
        counted = doubts if is_broken.is_certain else pick(is_positive(doubts), count(is_broken.holds), "0")
        checks += steps.assign(_BREACHES, counted)
        checks += steps.assign(_DOUBTS, f"{doubts} - {breaches}")

        who = concatenate(quote(", by "), write_count(breaches, "piece: ", "pieces: "), finder.write_names())
        if is_of_hexes:
            who = concatenate(quote(", in "), finder.write_places())
        if is_broken.holds != FALSE:
            tell = finder.find(is_broken.holds, windows, is_of_hexes, verdict.brief_figures)
            tell += steps.say(write_line(f"Broken: {title}", who, write_words(f". {text}")))
            checks += steps.run_if("report the pieces", is_positive(breaches), tell)
        if not is_broken.is_certain:
            tell = self._tell_doubts(title, is_broken, windows, is_of_hexes)
            checks += steps.run_if("report the doubts", is_positive(doubts), tell)
        return checks + self._count_rule()

    def _tell_doubts(
        self, title: str, is_broken: Truth, windows: Sequence[str], is_of_hexes: bool
    ) -> list[str]:
        pieces = write_count(read_integer(_DOUBTS), "piece", "pieces")
        if self._game.base:
            # Its places are slow to find, and a game with blocks has doubts at every check.
            find, where = [], [quote(", for the stacks of " if is_of_hexes else ", for "), pieces]
        else:
            find = self._finder.find(is_broken.doubt, windows, once_for_each_place=True)
            where = [quote(", for "), pieces, quote(" in "), self._finder.write_places()]
        line = write_line(f"Not judged: {title}", *where, quote("."), explain_doubt(self._reading))
        return find + self._steps.say(line)

    def _try_on_each(self, rule: Rule, subjects: Sequence[Any]) -> list[str]:
        """Try a rule on each of a list of nations, sides, places or hexes, or once."""
        if not subjects:
            return []
        steps, translator = self._steps, self._translator
        loop = steps.plan_loop(subjects)
        scope = Scope(subject=loop.item)
        verdict = judge(translator, rule, scope, [find_whether_in_force(translator, rule, loop.item)])
        is_broken = verdict.is_broken
        if is_broken.fails == TRUE:
            return []
        refuse_unknown_scenario(is_broken.holds + is_broken.fails)
        who = quote("")
        if subjects != [None]:
            word = "in" if rule.subject_kind in ("hex", "place") else "by"
            who = concatenate(
                quote(f", {word} "), write_name(loop.item.map(lambda one: name_subject(self._game, one)))
            )
        figures = concatenate(quote(": "), verdict.figures) if verdict.figures else quote("")
        line = write_line(f"Broken: {cite(rule)}", who, figures, write_words(f". {state_rule(rule)}"))
        tell = [*steps.say(line), *self._add_one(_BREACHES)]
        counted = self._write_counted(verdict)
        if counted:
            find = self._finder.find(counted, verdict.counted.windows if verdict.counted else (), False)
            find += steps.say(write_line("Counted: ", self._finder.write_names()))
            tell += steps.run_if("list what is counted", verdict.is_crowd, find)

        each = steps.tally(translator, is_broken.holds, is_broken.fails, line, counted)
        each += steps.run_if("report a subject", is_broken.holds, tell)
        if not is_broken.is_certain:
            doubt = steps.say(
                write_line(f"Not judged: {cite(rule)}", who, quote("."), explain_doubt(self._reading))
            )
            each += steps.run_if("report a doubt", is_broken.doubt, [*doubt, *self._add_one(_DOUBTS)])
        start = [*steps.assign(_BREACHES, "0"), *steps.assign(_DOUBTS, "0")]
        return [*start, *steps.run_loop("try each subject", loop, each), *self._count_rule()]

    def _write_counted(self, verdict: EngineVerdict) -> str:
        """Code for whether a piece is one of too many. One in a cup is not named."""
        if verdict.counted is None or verdict.is_crowd == FALSE:
            return ""
        frame = PieceFrame(is_on_map=True)
        conditions = spell_out(self._translator, verdict.counted).list_conditions(frame)
        return frame.write_in_place(as_truth(conjoin([*conditions, self._reading.pieces.is_in_sight])).holds)

    def _add_one(self, property: str) -> list[str]:
        return self._steps.assign(property, f"{read_integer(property)} + 1")

    def _count_rule(self) -> list[str]:
        is_broken, is_doubted = (is_positive(read_integer(property)) for property in (_BREACHES, _DOUBTS))
        return [
            *self._steps.assign(BROKEN, f"{read_integer(BROKEN)} + {pick(is_broken, '1', '0')}"),
            *self._steps.assign(DOUBTED, f"{read_integer(DOUBTED)} + {pick(is_doubted, '1', '0')}"),
        ]
