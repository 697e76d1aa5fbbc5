"""The buttons that check the position, and the pieces that have just arrived, against the rules."""

from collections.abc import Sequence

from hexwright.board.nouns import adapt_wording
from hexwright.export.module.aids_menu import HELP_TITLE
from hexwright.export.module.battles.selection import IS_SELECTED
from hexwright.export.module.html_pages import write_paragraph
from hexwright.export.module.position.listing import RuleListing
from hexwright.export.module.position.statuses import tell_changes
from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.position.subjects import find_whether_in_force
from hexwright.export.module.position.trials import BROKEN, DOUBTED, STACKING, TrialWriter
from hexwright.export.module.position.wording import write_count, write_line
from hexwright.export.module.rulebooks import PlayedRules
from hexwright.export.module.translation.code import (
    FALSE,
    TRUE,
    Untranslatable,
    add_up,
    concatenate,
    is_positive,
    pick,
    quote,
    quote_filter,
    read_integer,
)
from hexwright.export.module.translation.counting import count_in_windows
from hexwright.export.module.translation.fields import list_on_map
from hexwright.export.module.translation.reading import EngineReading, refuse_unknown_scenario
from hexwright.export.module.translation.translator import Translator
from hexwright.export.module.translation.truths import Truth, as_truth
from hexwright.rules.entries import Rule
from hexwright.rules.fields import Dependency

_POSITION_TEXT, _ARRIVALS_TEXT = "Check the position", "Check the selected arrivals"
_POSITION_ADVICE = (
    "tells everyone which of these rules are broken. It stops nobody. Of a hidden piece it knows only the "
    "side and the place, and it says so where that is not enough."
)
_ARRIVALS_ADVICE = "tries these rules on the pieces that you have just brought on. Select them all first."


def add_checks(steps: AidSteps, reading: EngineReading, editions: Sequence[PlayedRules]) -> None:
    position = _CheckButton(steps, reading, is_of_arrivals=False)
    arrivals = _CheckButton(steps, reading, is_of_arrivals=True)
    for edition in editions or (None,):
        position.add_edition(edition)
        arrivals.add_edition(edition)
    position.offer(_POSITION_TEXT, "Say in the chat which rules are broken", _POSITION_ADVICE)
    arrivals.offer(_ARRIVALS_TEXT, "Try the rules for arrivals on the selected pieces", _ARRIVALS_ADVICE)


def is_about_arrivals(rule: Rule) -> bool:
    return rule.subject_kind == "arrival" or Dependency.ARRIVALS in rule.dependencies


def is_about_play(rule: Rule) -> bool:
    """Whether it looks at more than the game's box and its maps, which `check` has settled for good."""
    is_of_pieces = rule.subject_kind in ("unit", "piece", "arrival")
    return is_of_pieces or bool(rule.scenarios) or Dependency.SCENARIO in rule.dependencies


class _CheckButton:
    def __init__(self, steps: AidSteps, reading: EngineReading, is_of_arrivals: bool) -> None:
        self._steps = steps
        self._reading = reading
        self._is_of_arrivals = is_of_arrivals
        # For each edition: code for whether it is played, its steps, and code for its last line.
        self._parts: list[tuple[str, list[str], str]] = []
        self._judged = RuleListing(reading.scenarios)
        self._left = RuleListing(reading.scenarios)

    def add_edition(self, edition: PlayedRules | None) -> None:
        """Add the steps for some scenarios' rules, or for a game that has only a `stacking`."""
        steps = self._steps
        translator = edition.make_translator() if edition else Translator(self._reading)
        if self._is_of_arrivals:
            translator.is_arriving = Truth.of(IS_SELECTED)
        scenarios = edition.scenarios if edition else ()
        writer = TrialWriter(steps, translator)
        trials = [] if self._is_of_arrivals else self._try_stacking(writer)
        # For each rule that is tried, and each that cannot be, code for whether it is in force.
        tried: list[str] = [TRUE] if trials else []
        left: list[str] = []
        for rule in edition.rulebook.rules.values() if edition else ():
            in_force = as_truth(find_whether_in_force(translator, rule, None)).holds
            if (
                in_force == FALSE
                or not is_about_play(rule)
                or is_about_arrivals(rule) != self._is_of_arrivals
            ):
                continue
            try:
                refuse_unknown_scenario(in_force)
                if trial := writer.try_rule(rule):
                    trials += trial
                    tried.append(in_force)
                    self._judged.add(rule, scenarios)
            except Untranslatable as refusal:
                steps.leave_to_players(f"the rule '{rule.name}'", refusal.reason, rule.origin.at())
                self._left.add(rule, scenarios)
                left.append(TRUE if self._reading.game.base else in_force)

        if edition and trials:
            trials = [*edition.levels.settle, *tell_changes(steps, edition), *trials]
        self._parts.append(
            (edition.is_played if edition else TRUE, trials, self._sum_up(translator, tried, left))
        )

    def offer(self, text: str, tooltip: str, advice: str) -> None:
        """Add the button and its help, if it has any rule to try."""
        if not self._judged:
            return
        steps = self._steps
        program = [*steps.assign(BROKEN, "0"), *steps.assign(DOUBTED, "0")]
        for is_played, trials, summary in self._parts:
            program += steps.run_if("check by one set of rules", is_played, [*trials, *steps.say(summary)])
        steps.offer(text, tooltip, program)
        parts = [f"<h3>{text}</h3>", write_paragraph(f"Aids > {text} {advice}"), self._judged.write_table()]
        if self._left:
            parts += [
                write_paragraph("It cannot try these, so they are yours to judge."),
                self._left.write_table(),
            ]
        steps.builder.aid_help.append("".join(parts))

    def _try_stacking(self, writer: TrialWriter) -> list[str]:
        game = self._reading.game
        if game.stacking is None or game.policy.severities.get("overstacked") == "off":
            return []
        units = "1 unit" if game.stacking == 1 else f"{game.stacking} units"
        statement = adapt_wording(f"A hex holds {units} at most.", game.boards.values())
        self._judged.add_statement(STACKING, statement, self._reading.scenarios)
        return writer.try_stacking(statement)

    def _sum_up(self, translator: Translator, tried: Sequence[str], left: Sequence[str]) -> str:
        """Code for "Checked the position: 1 rule is broken. Judged 8 rules. 2 more are left to you"."""
        broken, doubted = read_integer(BROKEN), read_integer(DOUBTED)
        judged, unjudged = (add_up(pick(test, "1", "0") for test in tests) for tests in (tried, left))
        what = quote("the position")
        if self._is_of_arrivals:
            selected = count_in_windows(list_on_map(translator, bool).windows, quote_filter(IS_SELECTED))
            what = write_count(selected, "selected piece", "selected pieces")
        found = write_count(broken, "rule is broken", "rules are broken")
        in_part = concatenate(quote(", "), doubted, quote(" of them only in part"))
        see_help = quote(f" left to you: see Help > {HELP_TITLE}.")
        elsewhere = concatenate(quote(" "), write_count(unjudged, "more is", "more are"), see_help)
        return write_line(
            "Checked ",
            what,
            quote(": "),
            pick(is_positive(broken), found, quote("no rule is broken")),
            quote(". Judged "),
            write_count(judged, "rule", "rules"),
            pick(is_positive(doubted), in_part, quote("")),
            quote("."),
            pick(is_positive(unjudged), elsewhere, quote("")),
        )
