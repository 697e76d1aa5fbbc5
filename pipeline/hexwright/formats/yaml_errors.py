"""The YAML parser's errors as findings, each with the slip that usually causes it."""

import re
from itertools import islice

import yaml

from hexwright.findings import Finding, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.conflict_marks import find_conflict_marks
from hexwright.formats.yaml_repairs import LineRepair, YamlLines
from hexwright.limits import NESTING

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_UNQUOTED_COLOR = re.compile(r":\s+#[0-9a-fA-F]{3}")
_JOINED_BRACES = re.compile(r":\s+\{[^:}]*\}\S")  # name: {a}-{b}
_OWN_CAUSES = re.compile(
    rf"^(```|<<<<<<<|=======|>>>>>>>)|{_UNQUOTED_COLOR.pattern}|{_JOINED_BRACES.pattern}"
)
# The parser's words for things that have a start and an end.
_OPENED = ("flow", "quoted", "simple key")
# Parsing this much takes about a second, which is all that a better message is worth.
_MOST_CHARACTERS_TRIED = 1_500_000


def count_affordable_trials(content: str) -> int:
    return _MOST_CHARACTERS_TRIED // (len(content) + 1)


def list_syntax_repairs(content: str) -> list[LineRepair]:
    """The repairs of one line that turn a text into YAML, the likeliest first, unless the cause is plain."""
    error = _find_syntax_error(content)
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return []
    lines = YamlLines(content)
    marked = [mark.line + 1 for mark in (error.problem_mark, error.context_mark) if mark]
    if _is_beyond_repairs(error.problem or "", [lines.lines.get(number, "") for number in marked]):
        return []
    if any(word in (error.context or "") for word in _OPENED):
        marked.reverse()
    near = [number for each in marked for number in lines.list_suspects(each)]
    suspects = dict.fromkeys([*lines.list_unpaired(max(marked)), *near])
    repairs = (repair for number in suspects for repair in lines.list_repairs(number))
    tried = islice(repairs, count_affordable_trials(content))
    parsed = [repair for repair in tried if _find_syntax_error(repair.content) is None]
    return sorted(parsed, key=lines.count_odd_steps)


def _is_beyond_repairs(problem: str, texts: list[str]) -> bool:
    """Whether `explain_syntax_error` knows the cause, and a repair would only hide it."""
    if any(word in problem for word in ("escape", "hexdecimal", "nesting depth")):
        return True
    return any(_OWN_CAUSES.search(text) for text in texts)


def _find_syntax_error(content: str) -> yaml.YAMLError | None:
    depth = 0
    try:
        for event in yaml.parse(content, Loader=LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > NESTING.most:
                return yaml.YAMLError()
    except yaml.YAMLError as error:
        return error
    return None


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
