"""The one way to apply waivers, baselines and severities, for games, saves, modules and documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hexwright.checks.registry import all_checks
from hexwright.findings import Finding, Report, Source, digest
from hexwright.findings.checks import CHECKS, Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.baseline import BASELINED
from hexwright.model.policy import Policy, Waiver

# What findings call a save, so that their fingerprints are the same for every save of a game.
SAVE_FILE = "<save>"
_SAVE_NAMES = (SAVE_FILE, ".vsav", ".vlog")
_OF_SAVES_ALONE = ("foreign-piece", "illegal-move", "early-arrival")
# The checks that are also run on a save's position.
_OF_PLAY = (Input.SETUP, Input.RULE)


@check("stale-waiver", "warning", Input.FILE, waivable=False)
def stale_waiver() -> None:
    """A waiver matches no finding.

    What it excused has been mended or has changed. Remove it, or it may hide a new mistake later. A waiver
    that is only for games in progress says so, with `file: <save>` or a save's own name.

    Example:
        == game.yaml
        stacking: 2
      - waivers: [{check: overstacked, reason: As printed.}]
    """


@check("invalid-waiver", "error", Input.FILE, waivable=False)
def invalid_waiver() -> None:
    """A waiver or a severity names a check that does not exist, or that cannot be set aside.

    A file that cannot be read must be mended, since nothing sound can be built from it.

    Example:
        == game.yaml
      - severity: {overstaked: warning}
      + severity: {overstacked: warning}
    """


def sort_and_dedupe(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The findings in order of file and line, without repeats, and each with a fingerprint of its own."""
    distinct = {}
    for finding in findings:
        distinct[finding.file, finding.line or 0, finding.where or "", finding.check, finding.message] = (
            finding
        )
    times_seen: Counter[str] = Counter()
    result = []
    for finding in sorted(distinct.values(), key=lambda each: (each.file, each.line or 0)):
        times_seen[finding.fingerprint] += 1
        nth = times_seen[finding.fingerprint]
        if nth > 1:
            finding = finding.model_copy(update={"fingerprint": digest(finding.fingerprint, str(nth))})
        result.append(finding)
    return tuple(result)


def apply_policy(report: Report, policy: Policy) -> Report:
    """The report with findings waived and given their severities. Those that are `off` are dropped."""
    findings = []
    for finding in report.findings:
        if CHECKS[finding.check].waivable:
            severity = policy.severities.get(finding.check, finding.severity)
            if severity == "off":
                continue
            waived = _reason_to_waive(finding, policy)
            if (severity, waived) != (finding.severity, finding.waived):
                finding = finding.model_copy(update={"severity": severity, "waived": waived})
        findings.append(finding)
    return report.model_copy(update={"findings": tuple(findings)})


def find_stale_waivers(findings: Sequence[Finding], policy: Policy) -> Iterator[Finding]:
    """A finding for each waiver that matches none. Ask only if all was read, or its own may be hidden."""
    with_parts = [*findings, *(part for finding in findings for part in _list_parts(finding))]
    for waiver in policy.waivers:
        is_used = any(_matches(waiver, finding) for finding in with_parts)
        if is_used or refuse_setting(waiver.check, waiver.at) or _is_for_saves(waiver):
            continue
        hint = (
            "if it is for games in progress, add `file: <save>`"
            if CHECKS[waiver.check].input in _OF_PLAY
            else None
        )
        yield stale_waiver("no {check} finding matches this waiver", waiver.at, hint=hint, check=waiver.check)


def _is_for_saves(waiver: Waiver) -> bool:
    """Whether only a save can show that it is used, so that the game alone cannot call it stale."""
    return waiver.check in _OF_SAVES_ALONE or (waiver.file or "").casefold().endswith(_SAVE_NAMES)


def find_invalid_settings(policy: Policy) -> Iterator[Finding]:
    for check_id, at in policy.checks_named:
        if refusal := refuse_setting(check_id, at):
            yield refusal


def refuse_setting(check_id: str, at: Source) -> Finding | None:
    """Why a check cannot be waived or given a severity, or None if it can."""
    # Finding all the checks means importing every module, so those that are loaded are tried first.
    known = CHECKS.get(check_id) or all_checks().get(check_id)
    if known is None:
        hint = did_you_mean(check_id, all_checks())
        return invalid_waiver("there is no check '{check}'", at, hint=hint, check=check_id)
    if not known.waivable:
        return invalid_waiver("{check} cannot be set aside", at, check=check_id)
    return None


def _reason_to_waive(finding: Finding, policy: Policy) -> str | None:
    """The reason of the last waiver that matches, or else the baseline. A merged finding needs all."""
    if finding.merged:
        reasons = [_reason_to_waive(part, policy) for part in _list_parts(finding)]
        if all(reasons):
            return reasons[0]
    for waiver in reversed(policy.waivers):
        # A merged finding quotes its first part, and a waiver of that part must not hide the others.
        if _matches(waiver, finding) and not any(_matches(waiver, part) for part in _list_parts(finding)):
            return waiver.reason
    if finding.waived is None and finding.fingerprint in (policy.baseline or ()):
        return BASELINED
    return finding.waived


def _list_parts(finding: Finding) -> list[Finding]:
    """The findings that were merged or folded into it, under the name that its file has by now."""
    return [part.model_copy(update={"file": finding.file}) for part in (*finding.merged, *finding.folded)]


def _matches(waiver: Waiver, finding: Finding) -> bool:
    if finding.check != waiver.check or waiver.fingerprint not in (None, finding.fingerprint):
        return False
    if waiver.file and not _is_same_file(waiver.file, finding.file):
        return False
    # A waiver that was written before a message was reworded quotes its former words.
    messages = (finding.message, finding.former_message or "")
    return any((waiver.match or "").casefold() in message.casefold() for message in messages)


def _is_same_file(written: str, file: str) -> bool:
    """Whether a waiver's `file` names this one. It may leave out folders, and be written as on Windows."""
    ending = written.replace("\\", "/").removeprefix("./").casefold()
    return f"/{file.casefold()}".endswith(f"/{ending}")
