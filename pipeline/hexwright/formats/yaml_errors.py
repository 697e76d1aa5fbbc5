"""The YAML parser's errors as findings, each with the slip that usually causes it."""

import re

import yaml

from hexwright.findings import Finding, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.conflict_marks import find_conflict_marks
from hexwright.limits import NESTING

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_UNQUOTED_COLOR = re.compile(r":\s+#[0-9a-fA-F]{3}")
_JOINED_BRACES = re.compile(r":\s+\{[^:}]*\}\S")  # name: {a}-{b}
# The parser's words for things that have a start and an end.
_OPENED = ("flow", "quoted", "simple key")


def explain_syntax_error(error: yaml.YAMLError, content: str, name: str) -> Finding:
    """A finding at the line where the mistake most likely is, which may be before the parser stopped."""
    if conflict := find_conflict_marks(content, Source(name)):
        return conflict
    # Only a forbidden character gives an error without a line.
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _explain_control_character(content, name)
    problem, context = error.problem or "", error.context or ""
    if "nesting depth" in problem:
        # The scanner looks ahead, and may meet its own higher limit before ours is reached.
        return NESTING.describe(Source(name, error.problem_mark.line + 1))
    lines = content.rstrip("\n").split("\n")
    stopped_line = min(error.problem_mark.line + 1, len(lines))
    blamed_line = stopped_line
    unclosed = any(word in context for word in _OPENED)
    if unclosed and error.context_mark:
        blamed_line = min(error.context_mark.line + 1, stopped_line)
    hint = _guess_cause(problem, lines[stopped_line - 1], lines[blamed_line - 1], unclosed)
    reason = " ".join(filter(None, [problem, context]))
    return malformed_file("not valid YAML: {reason}", Source(name, blamed_line), hint=hint, reason=reason)


def _explain_control_character(content: str, name: str) -> Finding:
    line = None
    if character := _CONTROL_CHARACTER.search(content):
        line = content.count("\n", 0, character.start()) + 1
    return malformed_file("a control character is not allowed in YAML", Source(name, line))


def _guess_cause(problem: str, stopped_text: str, blamed_text: str, unclosed: bool) -> str | None:
    """A hint at the slip behind the parser's `problem`, or None if it is none of the usual ones.

    The texts are the line on which the parser stopped, and the one that the finding points to. `unclosed`
    is whether it stopped within a bracket, a quote or a key.
    """
    if re.match(r"\s*\t", stopped_text):
        return "indent with spaces, not tabs"
    if stopped_text.startswith("```"):
        return "remove the ``` lines"
    if unclosed and _UNQUOTED_COLOR.search(blamed_text):
        return 'put quotes round a colour: "#7f9cc4"'
    if _JOINED_BRACES.search(stopped_text):
        return "to join columns, list them: [a, b]"
    if "escape" in problem or "hexdecimal" in problem:  # So libyaml spells it.
        return "write paths with /, or in single quotes"
    if "mapping values" in problem:
        return "check the indentation, and put quotes round text that holds ': '"
    if unclosed:
        return "a bracket, a quote or a colon may be missing on this line"
    return None
