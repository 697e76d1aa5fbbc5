"""What a team has decided about its findings: severities, waivers and baselines."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from hexwright.checks.registry import all_checks
from hexwright.findings import Finding, FindingError, Source, digest
from hexwright.findings.checks import CHECKS, Input, check, malformed_file
from hexwright.findings.hints import did_you_mean
from hexwright.formats.text import read_text
from hexwright.model.game_spec import WaiverSpec

BASELINED = "in the baseline"


@check("stale-waiver", "warning", Input.FILE, waivable=False)
def stale_waiver() -> None:
    """A waiver matches no finding.

    What it excused has been mended or has changed. Remove it, or it may hide a new mistake later.
    """


@check("invalid-waiver", "error", Input.FILE, waivable=False)
def invalid_waiver() -> None:
    """A waiver or a severity names a check that does not exist, or that cannot be set aside.

    A file that cannot be read must be mended, since nothing sound can be built from it.
    """


def tidy(findings: Iterable[Finding]) -> list[Finding]:
    """In order of file and line, without repeats, and each with a fingerprint of its own."""
    distinct = {(f.file, f.line or 0, f.where or "", f.check, f.message): f for f in findings}
    seen: Counter[str] = Counter()
    result = []
    for finding in sorted(distinct.values(), key=lambda f: (f.file, f.line or 0)):
        seen[finding.fingerprint] += 1
        if (nth := seen[finding.fingerprint]) > 1:
            finding = finding.model_copy(update={"fingerprint": digest(finding.fingerprint, str(nth))})
        result.append(finding)
    return result


def unusable(check: str) -> tuple[str, str | None] | None:
    """Why a check cannot be waived or given a severity, with a hint; None if it can."""
    known = CHECKS.get(check) or all_checks().get(check)
    if known is None:
        return f"there is no check '{check}'", did_you_mean(check, all_checks())
    return None if known.waivable else (f"{check} cannot be set aside", None)


def invalid_settings(named: Iterable[tuple[str, Source]]) -> Iterator[Finding]:
    for check_id, at in named:
        if problem := unusable(check_id):
            yield invalid_waiver(problem[0], at, hint=problem[1])


def with_severities(findings: Iterable[Finding], levels: Mapping[str, str]) -> list[Finding]:
    """A check that is `off` loses its findings."""
    settings = ((f, levels.get(f.check) if CHECKS[f.check].waivable else None) for f in findings)
    return [
        f.model_copy(update={"severity": level}) if level else f for f, level in settings if level != "off"
    ]


def with_waivers(findings: Sequence[Finding], waivers: Sequence[WaiverSpec], complete: bool) -> list[Finding]:
    """`complete` is false if something could not be read, so that a waiver's finding may only be hidden."""
    result = list(findings)
    for waiver in waivers:
        matched = [i for i, finding in enumerate(findings) if _matches(waiver, finding)]
        for i in matched:
            result[i] = findings[i].model_copy(update={"waived": waiver.reason})
        if not matched and complete and not unusable(waiver.check):
            result.append(stale_waiver(f"no {waiver.check} finding matches this waiver", waiver.at("check")))
    return result


def _matches(waiver: WaiverSpec, finding: Finding) -> bool:
    file = (waiver.file or finding.file).replace("\\", "/").removeprefix("./").casefold()
    messages = [finding.message, finding.former_message or ""]
    return (
        finding.check == waiver.check
        and CHECKS[finding.check].waivable
        and f"/{finding.file.casefold()}".endswith(f"/{file}")
        and any((waiver.match or "").casefold() in message.casefold() for message in messages)
        and waiver.fingerprint in (None, finding.fingerprint)
    )


def with_baseline(findings: Iterable[Finding], known: frozenset[str]) -> list[Finding]:
    return [
        f.model_copy(update={"waived": BASELINED})
        if f.fingerprint in known and f.waived is None and CHECKS[f.check].waivable
        else f
        for f in findings
    ]


def baseline_text(findings: Iterable[Finding]) -> str:
    """Only the fingerprints count. The rest is for whoever reviews the file."""
    listed = sorted(
        (f.check, f.message, f.fingerprint)
        for f in findings
        if f.waived in (None, BASELINED) and CHECKS[f.check].waivable
    )
    entries = [dict(zip(("check", "message", "fingerprint"), entry, strict=True)) for entry in listed]
    return json.dumps({"format": 1, "findings": entries}, indent=2, ensure_ascii=False) + "\n"


def read_baseline(path: Path, name: str) -> frozenset[str]:
    """A report in JSON serves as a baseline too."""
    try:
        data = json.loads(read_text(path, name, []))
        if data["format"] != 1:
            raise FindingError(malformed_file("this baseline needs a newer Hexwright", Source(name)))
        return frozenset(str(entry["fingerprint"]) for entry in data["findings"])
    except json.JSONDecodeError as error:
        raise FindingError(
            malformed_file(f"not valid JSON: {error.msg}", Source(name, error.lineno))
        ) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        hint = "`hexwright check --write-baseline` makes one"
        raise FindingError(malformed_file("this is not a baseline", Source(name), hint=hint)) from None
