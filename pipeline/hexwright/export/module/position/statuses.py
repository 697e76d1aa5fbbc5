"""The buttons that show and change nations' statuses."""

from collections.abc import Sequence

from hexwright.export.module.html_pages import write_paragraph
from hexwright.export.module.position.levels import KeptStatus, NationStanding
from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.position.wording import cite, write_line, write_list, write_name, write_words
from hexwright.export.module.rulebooks import PlayedRules
from hexwright.export.module.translation.choices import UNKNOWN, combine, fix, write_integer, write_test
from hexwright.export.module.translation.code import FALSE, concatenate, pick, quote, read_text
from hexwright.modules.chosen_levels import name_levels_property, spell_level
from hexwright.rules.entries import Status
from hexwright.vassal.text import simplify_name

_SHOW_TEXT = "Show the statuses"
_BY_THE_RULES = "(as the rules have it)"
# Global properties: what the player has just answered.
_NATION, _LEVEL = "Aid_Nation", "Aid_Level"


def add_status_buttons(steps: AidSteps, editions: Sequence[PlayedRules]) -> None:
    shown: list[str] = []
    asked: dict[str, list[str]] = {}
    for edition in editions:
        lines = [step for kept in edition.levels.kept.values() for step in _show(steps, kept)]
        shown += steps.run_if("show the statuses", edition.is_played, [*edition.levels.settle, *lines])
        for name, kept in edition.levels.kept.items():
            asking = steps.run_if("change a status", edition.is_played, _ask(steps, edition, kept.status))
            asked.setdefault(name, []).extend(asking)
    if not asked:
        return
    steps.offer(_SHOW_TEXT, "List each nation's statuses in the chat", shown)
    for name, asking in asked.items():
        steps.offer(f"Change a nation's {simplify_name(name)}", "Set a level by hand", asking)
    advice = (
        f"Aids > {_SHOW_TEXT} lists each nation's levels. They follow the scenario, the turn and the "
        "position. A level that you set by hand stays, and is kept in the saved game, until you hand it "
        "back to the rules. The module does not remember where pieces have stood, so set a level by hand to "
        "make a change last."
    )
    steps.builder.aid_help.append(f"<h3>Statuses</h3>{write_paragraph(advice)}")


def _show(steps: AidSteps, kept: KeptStatus) -> list[str]:
    """A line for each level that any nation has."""
    standings = {nation: kept.read(fix(nation)) for nation in steps.builder.game.nations}
    remarks = {"rules": "", "player": " (set by hand)", "doubted": " (unless it has changed)"}
    groups = [(level.name, cite(level), remarks) for level in kept.status.levels]
    lines = []
    for level, title, sources in (*groups, (None, "not known", {"unknown": ""})):
        entries = []
        for nation, standing in standings.items():
            for source, remark in sources.items():
                is_there = write_test(standing.map(_is_at, level, source))
                entries.append((is_there, nation + remark))
        line = write_line("Status: ", write_words(f"{kept.status.name}, {title}: "), write_list(entries))
        lines += steps.say(f"{line}.replaceFirst({quote('^.*: $')}, {quote('')})")
    return lines


def _is_at(standing: NationStanding, level: str | None, source: str) -> bool:
    return (standing.level, standing.source) == (level, source)


def _ask(steps: AidSteps, edition: PlayedRules, status: Status) -> list[str]:
    """Ask for a nation and its level, and note them. Cancelling either question changes nothing."""
    game, routines = steps.builder.game, steps.routines
    title, property = simplify_name(status.name), name_levels_property(status.name)
    levels = [spell_level(level.name) for level in status.levels]
    if status.written_default is None:
        levels.append(spell_level(None))
    nation, level = read_text(_NATION), read_text(_LEVEL)
    turn = "0"
    if not game.base:
        turn = write_integer(edition.reading.turn.map(lambda one: 0 if one is UNKNOWN else one))

    its_entry = concatenate(quote(r"<\Q"), nation, quote(r"\E:[^>]*>"))
    entry = concatenate(quote("<"), nation, quote(":"), level, quote(":"), turn, quote(">"))
    is_handed_back = f"{level}.equals({quote(_BY_THE_RULES)})"
    others = f"{read_text(property)}.replaceAll({its_entry}, {quote('')})"
    note = steps.assign(property, pick(is_handed_back, others, concatenate(others, entry)))
    note += steps.say(write_line(f"Set the {title} of ", nation, quote(" to "), level))
    then = [
        routines.ask_among(_LEVEL, f"Its {title}", [*levels, _BY_THE_RULES]),
        *steps.run_if("note the level", f"!{level}.isEmpty()", note),
    ]
    return [
        *steps.assign(_NATION, quote("")),
        *steps.assign(_LEVEL, quote("")),
        routines.ask_among(_NATION, f"Change the {title} of", sorted(map(simplify_name, game.nations))),
        *steps.run_if("ask for the level", f"!{nation}.isEmpty()", then),
        *steps.assign(_NATION, quote("")),
        *steps.assign(_LEVEL, quote("")),
    ]


def tell_changes(steps: AidSteps, edition: PlayedRules) -> list[str]:
    """Say which levels the position has changed, since they change back if the pieces move on."""
    nations = list(steps.builder.game.nations)
    advice = "." if "statuses" in steps.builder.game.aids_off else ". Set that under Aids to make it last."
    lines = []
    for kept in edition.levels.kept.values():
        if not kept.status.changes:
            continue
        loop = steps.plan_loop(nations)
        scheduled = combine(
            tuple.__getitem__, edition.levels.find_scheduled(kept), loop.item.map(nations.index)
        )
        reached = combine(_find_new_level, kept.read(loop.item), scheduled)
        words = combine(_describe_change, fix(kept.status), loop.item, reached)
        is_changed = write_test(reached)
        if is_changed != FALSE:
            line = write_line("Status: ", write_name(words), quote(advice))
            lines += steps.run_loop("tell the changes", loop, steps.say(pick(is_changed, line, quote(""))))
    return lines


def _find_new_level(standing: NationStanding, scheduled: NationStanding) -> str | None:
    is_changed = standing.source in ("rules", "doubted") and standing.level != scheduled.level
    return standing.level if is_changed else None


def _describe_change(status: Status, nation: str, level: str | None) -> str:
    causes = [cite(one) for one in status.changes if one.to_level == level and nation in one.nations]
    return f"{nation} is now {level}, by {' or '.join(causes)}" if causes else ""
