"""A baseline: the findings that were there before, and stop nothing."""

import json
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import CHECKS, malformed_file
from hexwright.formats.text import read_text

# The reason that a finding in the baseline is given for being waived.
BASELINED = "in the baseline"


def write_baseline_text(findings: Iterable[Finding]) -> str:
    """A baseline that accepts these findings. Only its fingerprints count; the rest is for reviewers."""
    entries = []
    for finding in findings:
        # A finding that is waived in some other way needs no entry.
        if finding.waived in (None, BASELINED) and CHECKS[finding.check].waivable:
            for each in finding.merged or [finding]:
                entries.append(
                    {"check": each.check, "message": each.message, "fingerprint": each.fingerprint}
                )
    entries.sort(key=itemgetter("check", "message", "fingerprint"))
    return json.dumps({"format": 1, "findings": entries}, indent=2, ensure_ascii=False) + "\n"


def read_baseline(path: Path, name: str) -> frozenset[str]:
    """The fingerprints in a baseline, or in a report in JSON."""
    try:
        data = json.loads(read_text(path, name, []))
        if data["format"] != 1:
            raise FindingError(malformed_file("this baseline needs a newer Hexwright", Source(name)))
        return frozenset(str(entry["fingerprint"]) for entry in data["findings"])
    except json.JSONDecodeError as error:
        finding = malformed_file("not valid JSON: {reason}", Source(name, error.lineno), reason=error.msg)
        raise FindingError(finding) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        hint = "`hexwright check --write-baseline` makes one"
        raise FindingError(malformed_file("this is not a baseline", Source(name), hint=hint)) from None
