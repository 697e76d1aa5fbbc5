"""The questions that `init --from` leaves in game.yaml."""

import re
from collections.abc import Iterator, Mapping

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check

MARK = "# TO SAY: "
# Begins each further line of a long question.
GOES_ON = "#   "
_QUESTION = re.compile(rf"^{MARK}(?P<text>.*(?:\n{GOES_ON}.*)*)", re.MULTILINE)


@check("left-to-say", "warning", Input.FILE)
def left_to_say() -> None:
    """A drafted game still has a question that only its maker can answer.

    `init --from` writes what your files do not tell as comments that begin with `TO SAY:`. Answer each in
    game.yaml, and delete its comment.

    Example:
        == game.yaml
      - # TO SAY: How many units may stand in one hex?
      + stacking: 2
    """


def find_open_questions(texts: Mapping[str, str]) -> Iterator[Finding]:
    """A finding for each. `texts` are those of the game's YAML files, by name."""
    for name, text in texts.items():
        for question in _QUESTION.finditer(text):
            at = Source(name, text.count("\n", 0, question.start()) + 1)
            words = question["text"].replace(f"\n{GOES_ON}", " ").split()
            yield left_to_say("{question}", at, question=" ".join(words))
