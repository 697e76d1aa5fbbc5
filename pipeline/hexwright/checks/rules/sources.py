"""The rules against their documents: citations, scopes and worked examples."""

from collections.abc import Iterator
from itertools import groupby

from hexwright.checks.rules._explain import why_false
from hexwright.checks.rules._subjects import cited_section
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.findings.hints import nearest
from hexwright.model.base import Origin
from hexwright.model.rules import UntriedChoice, UntriedCombinations, UntriedSetupLayer
from hexwright.model.rules_spec import Cited, ExampleSpec
from hexwright.rules.compiler import Compiler
from hexwright.rules.referee import Referee
from hexwright.rules.rulebook import Rulebook, pick
from hexwright.rules.syntax import Mistake
from hexwright.rules.tables import Misplaced
from hexwright.rules.timeline import Timeline
from hexwright.rules.values import TRUTH, Number, Unknown, fold, number_in
from hexwright.rules.world import Env


def _citations(referee: Referee) -> dict[tuple[str, Source], None]:
    rules = referee.rules
    citing: list[Cited] = [
        item for edition in dict.fromkeys(rules.editions.values()) for item in edition.spec.cited()
    ]
    cites: list[tuple[tuple[str, ...], Origin]] = [(item.cite, item) for item in citing]
    for layer in rules.layers.values():
        cites.append((layer.cite, layer.origin))
        cites += [(patch.cite, patch.origin) for patch in layer.patches]
    return dict.fromkeys(
        (text, origin.at("cite", i)) for cite, origin in cites for i, text in enumerate(cite)
    )


@check("unknown-citation", "error", Input.RULE, on=Referee)
def unknown_citation(referee: Referee, found: Check) -> Iterator[Finding]:
    """A rule cites a section that none of the game's documents has.

    `cite` takes a section's number, or its heading. The documents are those listed under `documents`.
    """
    documents, citations = referee.game.documents, _citations(referee)
    if citations and (not documents or len(documents) < referee.game.document_count):
        raise Skip(
            "a document could not be read" if referee.game.document_count else "the game has no `documents`"
        )
    for text, at in citations:
        if all(cited_section(document, text) is None for document in documents):
            known = (name for d in documents for s in d.sections for name in (s.number, s.title) if name)
            close = nearest(text, known)
            yield found(f"there is no section '{text}'", at, hint=close and f"did you mean '{close}'?")


@check("uncovered-sections", "note", Input.RULE, on=Referee)
def uncovered_sections(referee: Referee, found: Check) -> Iterator[Finding]:
    """Sections of a document that no rule cites, and that are therefore left as text.

    Nothing that they say is checked. A heading with no text of its own is not listed, and citing a section
    does not cover those under it.
    """
    citations = _citations(referee)
    for document in referee.game.documents:
        cited = {cited_section(document, text) for text, _ in citations}
        worded = {block.section for block in document.blocks if block.kind not in ("heading", "contents")}
        # What stands under the title, before the first section, is a preface.
        worded -= {0} if document.sections[1:] and document.sections[0].label == document.title else set()
        sections = [(i, s) for i, s in enumerate(document.sections) if i in worded]
        if left := [section for i, section in sections if i not in cited]:
            runs = groupby(sections, key=lambda pair: pair[0] in cited)
            spans = ([s.number or s.title for _, s in run] for covered, run in runs if not covered)
            names = "; ".join(f"{span[0]} to {span[-1]}" if span[3:] else "; ".join(span) for span in spans)
            yield found(
                f"no rule covers {len(left):,} of its {len(sections):,} sections: {names}",
                Source(document.file),
                related=[(document.source(section), section.label) for section in left[:10]],
                key=document.file,
            )


@check("unscoped-option", "warning", Input.RULE, on=Referee)
def unscoped_option(referee: Referee, found: Check) -> Iterator[Finding]:
    """A layer does not say which games it applies to, though most of its kind do.

    It is allowed in every scenario, which may not be what was meant. Give it an `applies_to`.
    """
    layers = referee.rules.layers
    for name, layer in layers.items():
        alike = [other for other in layers.values() if other.kind == layer.kind]
        if not layer.applies_to and 2 * sum(bool(other.applies_to) for other in alike) > len(alike):
            yield found(f"{name} names no games that it applies to", layer.origin.at())


@check("untried-layers", "note", Input.RULE, on=Referee)
def untried_layers(referee: Referee, found: Check) -> Iterator[Finding]:
    """Some layers, or some combinations of them, were not tried.

    A mistake that needs those layers would be missed. There are too many to try every combination, or a
    layer changes what all scenarios share, or it changes set-ups and no scenario uses it. To try one
    combination, switch it on with `--option`.
    """
    for untried in referee.rules.untried:
        match untried:
            case UntriedChoice(at, scenario, layer):
                yield found(
                    "{scenario} was not checked with {layer}, which changes what all scenarios share; "
                    "use --option",
                    at,
                    scenario=scenario,
                    layer=layer,
                )
            case UntriedSetupLayer(at, layer):
                yield found(
                    "not proved: {layer} changes set-ups, "
                    "but no scenario has it under `options` or `may_use`",
                    at,
                    layer=layer,
                )
            case UntriedCombinations():
                yield _report_combinations(untried, found)


def _report_combinations(untried: UntriedCombinations, found: Check) -> Finding:
    tried = ["each alone", "all together"]
    if untried.were_pairs_tried:
        tried = ["each alone", "each pair", "all together"]
    if untried.scenario is None:
        return found(
            "not proved: the rules are changed by {count} layers, and past {limit} not every combination "
            "is tried; {tried:and} were, where allowed",
            untried.at,
            count=untried.layer_count,
            limit=untried.limit,
            tried=tried,
        )
    return found(
        "not proved: {scenario} may use {count} layers, and past {limit} not every combination is tried; "
        "{tried:and} were, where allowed",
        untried.at,
        scenario=untried.scenario,
        count=untried.layer_count,
        limit=untried.limit,
        tried=tried,
    )


@check("unreachable-level", "warning", Input.RULE, on=Referee)
def unreachable_level(referee: Referee, found: Check) -> Iterator[Finding]:
    """No nation can ever have a level of a status.

    No roster or scenario starts one there, and no change leads to it from a level that can be reached.
    """
    reached: dict[tuple[str, str], bool] = {}
    places = {}
    for options in referee.rules.editions:
        book = referee.book(options)
        plays = [s for s in (*referee.game.scenarios, *referee.rules.variants) if s.options == options]
        starts = {
            (*key, level.name) for s in (None, *plays) for key, level in book.starting_levels(s).items()
        }
        for name, status in book.statuses.items():
            if len(status.changes) < len(status.spec.changes):
                return
            have = {(nation, level) for own, nation, level in starts if own == name}
            for change in (change for _ in status.changes for change in status.changes):
                able = (
                    n for n in change.nations if not change.sources or have & {(n, s) for s in change.sources}
                )
                have |= {(nation, change.target) for nation in able}
            for level, spec in status.spec.levels.items():
                places[name, level] = spec.at()
                reached[name, level] = reached.get((name, level)) or any(level == own for _, own in have)
    for name, level in (key for key, able in reached.items() if not able):
        yield found(f"no nation can ever have the {name} {level}", places[name, level])


@check("failed-example", "error", Input.RULE, on=Referee)
def failed_example(referee: Referee, found: Check) -> Iterator[Finding]:
    """A worked example does not come out as it says.

    Either the rules as data differ from the rulebook, or the rulebook's example is wrong.
    """
    for name, (options, scenario) in referee.rules.examples.items():
        book = referee.book(options)
        if (spec := book.spec.examples.get(name)) is None:
            continue
        try:
            turn, given = _given(book, spec)
            codes = [
                book.names.expression(t, spec.at("expect", i), None, TRUTH) for i, t in enumerate(spec.expect)
            ]
        except Misplaced as mistake:
            book.report(mistake)
            continue
        position = referee.position(scenario, given)
        env = Env(Timeline(book, position).world(turn or position.start, frozen=True))
        for i, (text, code) in enumerate(zip(spec.expect, codes, strict=True)):
            try:
                why = None if code.run(env, None) else why_false(Compiler(book.names), text, env)
            except Unknown as unknown:
                why = f"`{text}` cannot be worked out: {unknown}"
            if why:
                yield found(f"the example '{name}' fails: {why}", spec.at("expect", i), key=f"{name} {text}")


def _given(book: Rulebook, spec: ExampleSpec) -> tuple[int | None, dict[str, Number]]:
    known = ["turn", *book.game.spec.tracks, *(c for b in book.spec.budgets.values() for c in b.choices)]
    spans = {name: range(track.min, track.max + 1) for name, track in book.game.spec.tracks.items()}
    spans |= {name: span for budget in book.budgets.values() for name, span in budget.choices.items()}
    turn, given = None, {}
    for text, value in spec.given.items():
        at = spec.at("given", text)
        if (name := pick(text, known, "track or choice", at)) == "turn":
            turn = book.turn(value, at)
        elif (number := number_in(value)) is None:
            raise Misplaced(Mistake(f"{name} should be a number"), at)
        elif (span := spans.get(name)) and not span[0] <= number <= span[-1]:
            raise Misplaced(Mistake(f"{name} is given as {value}, but runs from {span[0]} to {span[-1]}"), at)
        else:
            given[fold(name)] = number
    return turn, given
