"""Section numbers that repeat, or stand where they do not belong.

A "run" is a series of sections that should count up together, and its "chain" those of them that do. Any
other is a "stray", and its "twin" is the section that has the same number."""

from collections.abc import Iterator
from functools import partial

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.number_runs import NumberRun, is_next_section
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_number
from hexwright.checks.documents.strays import StraySection, find_strays
from hexwright.documents.displaced import DisplacedStretch
from hexwright.documents.openings import is_newer_opening
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, RoutineSkip, check
from hexwright.model.document import Document, Section
from hexwright.model.section_numbers import SectionKey, can_follow, list_successors, spell_key

# Rules for one game of a series keep the series' numbers, and so skip on purpose. A run is taken for such
# if it has more than a couple of skips, and one for every forty sections besides.
_FEW_SKIPS = 2.5
_SECTIONS_PER_SKIP = 40


@check("duplicate-section", "error", Input.DOCUMENT, on=DocumentInSet)
def duplicate_section(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """Two sections have the same number.

    A reference to that number could mean either. The hint gives the number that fits between the section's
    neighbours, or says that one is a copy of the other. Contents, charts, addenda, card lists and a part that
    starts again at 1 are not counted. In a text whose numbers follow no order, such as a list of amendments,
    this is a note.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        5.1 Odds
        Divide the attack by the defense.
        5.2 Retreats
        The loser falls back one hex.
      - 5.2 Pursuit
      + 5.3 Pursuit
        The winner may enter the empty hex.
    """
    document = subject.document
    for run in _require_runs(subject):
        for stray in find_strays(document, run):
            if stray.twin:
                yield _report_duplicate(document, stray, stray.twin, found)


def _report_duplicate(document: Document, stray: StraySection, twin: Section, found: Check) -> Finding:
    section = stray.section
    at = locate_number(document, section)
    report = partial(
        found,
        number=section.number,
        hint=stray.hint,
        related=[(document.source(twin), f"the other {twin.number}")],
        key=f"{document.file} {section.number} {document.blocks[section.block].text[:120]}",
        severity=_weigh_duplicate(document, stray, twin),
    )
    _, _, text = document.blocks[twin.block].text.partition(twin.number or "")
    if name := twin.title or text.lstrip("]).: "):
        return report('{number} is also the number of "{other}"', at, other=shorten(name, 45))
    return report("{number} is also the number of an earlier section", at)


def _weigh_duplicate(document: Document, stray: StraySection, twin: Section) -> Severity | None:
    """The severity. A heading that release 1.0.0 did not read gives no error, so that games still build."""
    if not stray.is_sure:
        return "note"
    openings = (document.blocks[section.block].text for section in (stray.section, twin))
    return "warning" if any(map(is_newer_opening, openings)) else None


@check("misplaced-section", "warning", Input.DOCUMENT, on=DocumentInSet)
def misplaced_section(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """A section's number is out of order, or the numbering skips.

    Readers will not find the rule where its number says. It is a warning where another number fits the place
    exactly. It is a note where none does, or where a number is only skipped, as it is after a rule is cut.
    Sections that belong together in another place, as when a page is out of order, make one finding.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        5.1 Odds
        Divide the attack by the defense.
      - 8.2 Retreats
      + 5.2 Retreats
        The loser falls back one hex.
        5.3 Pursuit
        The winner may enter the empty hex.
    """
    document, runs = subject.document, _require_runs(subject)
    for run in runs:
        for stretch in run.displaced:
            yield _report_displaced(document, run, stretch, found)
        for stray in find_strays(document, run):
            if not stray.twin:
                yield _report_out_of_order(document, stray, found)
    for run in runs:
        if not _skips_on_purpose(run):
            yield from _check_skips(document, run, found)


def _require_runs(subject: DocumentInSet) -> list[NumberRun]:
    """The document's runs. With none it raises RoutineSkip, so that the check is reported as not run."""
    if runs := subject.get_gaps(subject.document).runs:
        return runs
    raise RoutineSkip("the document has no numbered sections")


def _report_displaced(document: Document, run: NumberRun, stretch: DisplacedStretch, found: Check) -> Finding:
    first, last = run.sections[stretch.indexes[0]], run.sections[stretch.indexes[-1]]
    place = run.sections[stretch.belongs_after]
    report = partial(
        found,
        number=first.number,
        last=last.number,
        place=place.number,
        before=run.sections[stretch.indexes[0] - 1].number,
        hint="move the text; a page or a column may be out of order",
        related=[(document.source(place), f"{place.number} is here")],
    )
    at = locate_number(document, first)
    if first is last:
        return report(
            "{number} belongs after {place}", at, formerly="{number} is out of order after {before}"
        )
    return report(
        "{number} to {last} belong after {place}", at, formerly="{number} is out of order after {before}"
    )


def _report_out_of_order(document: Document, stray: StraySection, found: Check) -> Finding:
    at = locate_number(document, stray.section)
    is_sure = stray.is_sure and stray.hint is not None
    report = partial(found, number=stray.section.number, hint=stray.hint, severity=soften_unless(is_sure))
    if stray.before:
        return report("{number} is out of order after {before}", at, before=stray.before.number)
    return report("{number} is out of order", at)


def _skips_on_purpose(run: NumberRun) -> bool:
    """Whether the run skips so many numbers that its gaps are not worth reporting."""
    skips = (1 - run.unbroken_share) * len(run.chain)
    return skips > _FEW_SKIPS + len(run.chain) / _SECTIONS_PER_SKIP


def _check_skips(document: Document, run: NumberRun, found: Check) -> Iterator[Finding]:
    """Findings for neighbours that are in order, but with numbers missing between them."""
    taken = set(run.keys)
    for position in range(1, len(run.chain)):
        index = run.chain[position]
        before, section = run.sections[index - 1], run.sections[index]
        # A stray between the two has its own finding.
        if run.chain[position - 1] != index - 1 or is_next_section(before, section):
            continue
        before_key, key = run.keys[index - 1], run.keys[index]
        next_key = run.keys[run.chain[position + 1]] if position + 1 < len(run.chain) else None
        number = section.number or ""

        # A slip may leave a number in order, as it always does if it raises the last of a book or a chapter.
        mended = _mend_chapter(before_key, key) if next_key is None else _mend_hole(before_key, key, next_key)
        if mended and mended not in taken:
            hint = f"it should probably be {spell_key(mended, document.is_decimal, number)}"
            stray = StraySection(section, before, twin=None, hint=hint, is_sure=True)
            yield _report_out_of_order(document, stray, found)
        elif number[-1].isdigit() and (missing_key := _find_missing_key(before_key, key, taken)):
            missing = spell_key(missing_key, document.is_decimal)
            yield found(
                "{number} follows {before}, with no {missing} between them",
                locate_number(document, section),
                number=number,
                before=before.number,
                missing=missing,
                hint=None if _is_confirmed_by_next(key, next_key) else f"should it be {missing}?",
                severity="note",
            )


def _mend_chapter(before: SectionKey, key: SectionKey) -> SectionKey | None:
    """The key moved into the chapter of `before`, if it jumps several chapters and fits there; or None."""
    last_chapter, *_ = before
    chapter, *levels = key
    mended = (last_chapter, *levels)
    return mended if chapter > last_chapter + 1 and can_follow(before, mended) else None


def _mend_hole(before: SectionKey, key: SectionKey, after: SectionKey) -> SectionKey | None:
    """The key that was due after `before`, if `key` is that with its last digit doubled; or None."""
    # A section beside it or under it shows that the number is meant.
    if after[: len(key) - 1] == key[:-1] and can_follow(key, after):
        return None
    for option in list_successors(before):
        *parent, count = option
        # 9.122 for 9.12 in a decimal book, and 9.22 for 9.2 in a dotted one.
        if key in ((*option, count), (*parent, int(f"{count}{count}"))) and can_follow(option, after):
            return option
    return None


def _find_missing_key(before: SectionKey, key: SectionKey, taken: set[SectionKey]) -> SectionKey | None:
    """The key that was due after `before`, if it is on the level of `key`, and no section has it."""
    skipped = [option for option in list_successors(before) if option < key and option not in taken]
    if skipped and len(max(skipped)) == len(key):
        return max(skipped)
    return None


def _is_confirmed_by_next(key: SectionKey, next_key: SectionKey | None) -> bool:
    """Whether the next section's number follows from this one, which is then unlikely to be mistyped."""
    return next_key is not None and len(next_key) >= len(key) and can_follow(key, next_key)
