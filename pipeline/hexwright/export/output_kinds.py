"""The outputs that are known by their content, whichever release wrote them."""

import re

from hexwright.files import OutputKind, Verdict

_PAGE_FOOTER = b'<footer class="page">Made with Hexwright'
_PAGE_WORDS = b"Made with Hexwright"
# Only their first keys are read, since a pack may be very large.
_FINDINGS_START = re.compile(rb'\{\s*"format": \d+,\s*"findings": \[')
_PACK_START = re.compile(rb'\{\s*"format": \d+,\s*"id": ".*",\s*"name": ')


def _judge_page(content: bytes) -> Verdict:
    return _weigh(_PAGE_FOOTER in content, may_be=_PAGE_WORDS in content)


def _judge_findings(content: bytes) -> Verdict:
    return _weigh(bool(_FINDINGS_START.match(content)), may_be=b'"findings"' in content)


def _judge_pack(content: bytes) -> Verdict:
    return _weigh(bool(_PACK_START.match(content)), may_be=b'"format"' in content)


def _weigh(is_sure: bool, may_be: bool) -> Verdict:
    """`may_be` holds for an output that another tool has since reformatted."""
    if is_sure:
        return Verdict.REPLACE
    return Verdict.SET_ASIDE if may_be else Verdict.REFUSE


REPORT_PAGE = OutputKind("a report", _judge_page)
REPORT_DATA = OutputKind("a report", _judge_findings)
BASELINE = OutputKind("a baseline", _judge_findings)
PACK = OutputKind("a pack", _judge_pack)
