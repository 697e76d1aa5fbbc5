"""A list, against the count or the total that is stated with it."""

import re
from itertools import combinations

from hexwright.checks.documents.count_claims import (
    LARGEST_MISCOUNT,
    PARTIAL_LIST,
    TOTAL_LABEL,
    CountClaim,
    find_claims,
    is_near,
    list_counts,
    parse_amounts,
    presents_things,
)
from hexwright.checks.documents.introduced_lists import REMARK, IntroducedList
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.documents.wording import COUNT, parse_count, split_sentences
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check
from hexwright.model.document import Block, Document

# "Blocks (31):", "Counters (60 in all)" or "Total: 31 blocks".
_LABEL_WITH_TOTAL = re.compile(
    rf"(?:[^.:()]|\.[0-9]){{1,40}}s \((?P<bracketed>{COUNT})(?: total| in all| in total)?\):?"
    rf"|Total:? (?P<labelled>{COUNT})(?: [a-z]+)?:?"
)
_MAY_POINT_TO_LIST = re.compile(r"\b(?:follow\w*|below|there are)\b", re.I)
_POINTS_TO_LIST = re.compile(r"\b(?:follow|below)")
# "Resolve the 2 hits by:" lists ways, not hits.
_TURNS_TO_OTHER_THINGS = re.compile(
    r"\b(?:(?:by|to|if|when|either|may|must|can|unless|that):$"
    r"|(?:these|the following) \w|have |with:|each |receives?\b)"
)
# "In each of two zones, he may:" only says where or when, unless its noun is one for entries of a list.
_BEFORE_SETTING = re.compile(
    r"(?:^|: |, (?:or |and )?)(?:in|into|on|at|from|against|with|during) "
    r"(?:(?:each|any|one|all|either|both) of )?(?:the )?$",
    re.I,
)
_NOUN_FOR_ENTRIES = re.compile(
    r"(?:case|way|situation|circumstance|condition|instance|step|stage|phase|segment"
    r"|exception|restriction|difference|change|addition)s\b"
    r"|s (?:\w+ed )?(?:below|that follow)",
    re.I,
)
# "12 points to spend:" is followed by prices.
_BEFORE_PRICES = re.compile(r"\b(?:spend|buy|purchase|choose)\b")
# "The 8 blocks and the disc" are nine things.
_ONE_MORE_THING = re.compile(r"\band (?:the|an?)\b")
# "Roads and Trails: ..." is one entry for two things.
_NAMES_TWO_THINGS = re.compile(r"[^:.]{0,30}(?: and | or |/| & )[^:.]{0,30}(?::|$)")
_BETWEEN_NAMES = re.compile(r",? (?:and|&) |, ")

# Nobody lists more things than this one by one.
_MOST_ENTRIES = 20
# A list may add up to the sum of a few of its lead-in's counts. Among more, some sum would fit by chance.
_MOST_COUNTS = 8
_MOST_SINGLE_THINGS = 2
_MOST_TERMS = 3


def _count_names(item: Block) -> int:
    """How many things an entry such as "North: Ayr, Bute, and Coll" names after its label."""
    _, _, names = item.text.partition(": ")
    return len(_BETWEEN_NAMES.split(names))


class ListComparison:
    """Compares one list with the first of these that it has: a total at its end, one over it, or a count."""

    def __init__(self, document: Document, listing: IntroducedList, found: Check) -> None:
        self._document = document
        self._lead_in = listing.lead_in
        self._items = listing.items
        self._may_be_incomplete = listing.may_be_incomplete
        self._found = found
        *_, self._sentence = split_sentences(self._lead_in.text)
        self._counts_in_lead_in = list_counts(self._lead_in.text)
        self._amounts = parse_amounts(item.text for item in self._items)

    def find_mismatch(self) -> Finding | None:
        """The finding for the list, or None if it agrees with what is stated, or nothing is."""
        all_have_amounts = len(self._amounts) == len(self._items)
        if all_have_amounts and len(self._items) > 2 and TOTAL_LABEL.match(self._items[-1].text):
            return self._compare_with_last_item()
        label = _LABEL_WITH_TOTAL.fullmatch(self._lead_in.text)
        if all_have_amounts and label and not self._may_be_incomplete:
            return self._compare_with_label(parse_count(label["bracketed"] or label["labelled"]))
        claim = self._find_claim()
        if claim is None or len(self._items) in self._counts_in_lead_in:
            return None
        if all_have_amounts:
            return self._compare_sum_with_claim(claim)
        return self._compare_length_with_claim(claim)

    def _compare_with_last_item(self) -> Finding | None:
        """A finding if the last item, such as "Total: 12", is not the sum of the others."""
        *parts, stated = self._amounts
        if stated == sum(parts):
            return None
        at = locate_text(self._document, self._items[-1])
        return self._found(
            "the total is given as {stated}, but the list adds up to {total}",
            at,
            stated=stated,
            total=sum(parts),
        )

    def _compare_with_label(self, stated: int) -> Finding | None:
        """A finding if a total such as "Blocks (31):" is near the items' sum, but not equal to it."""
        total = sum(self._amounts)
        if stated in (total, len(self._items)) or not is_near(stated, total):
            return None
        return self._found(
            '"{label}" gives {stated}, but the list adds up to {total}',
            locate_text(self._document, self._lead_in),
            label=shorten(self._lead_in.text),
            stated=stated,
            total=total,
            related=self._point_to_list(),
        )

    def _find_claim(self) -> CountClaim | None:
        """The count in the lead-in's last sentence that the list should bear out, if there is one."""
        sentence = self._sentence.text
        claims = find_claims(sentence)
        if not claims or PARTIAL_LIST.search(sentence):
            return None
        # Of several counts, only one that ends the sentence is surely the list's.
        claim = claims[-1]
        if len(claims) > 1 and claim.end != len(sentence) - 1:
            return None
        if not sentence.endswith(":") and not _MAY_POINT_TO_LIST.search(sentence):
            return None
        if _TURNS_TO_OTHER_THINGS.search(sentence, claim.end):
            return None
        names_entries = _NOUN_FOR_ENTRIES.search(sentence[claim.start : claim.end + 20])
        if _BEFORE_SETTING.search(sentence[: claim.start]) and not names_entries:
            return None
        return claim

    def _compare_sum_with_claim(self, claim: CountClaim) -> Finding | None:
        """A finding if the items' amounts add up to nothing that the lead-in counts."""
        total = sum(self._amounts)
        if self._can_make_from_lead_in(total):
            return None
        may_be_prices = _BEFORE_PRICES.search(self._sentence.text)
        is_sure = is_near(claim.stated, total) and not self._may_be_incomplete and not may_be_prices
        return self._found(
            '"{claim}" are announced, but the list adds up to {total}',
            self._locate(claim),
            claim=shorten(claim.text),
            stated=claim.stated,
            total=total,
            related=self._point_to_list(),
            severity=soften_unless(is_sure),
        )

    def _can_make_from_lead_in(self, total: int) -> bool:
        """Whether some of the things that the lead-in counts add up to the total."""
        counts = self._counts_in_lead_in[:_MOST_COUNTS]
        for _ in _ONE_MORE_THING.findall(self._lead_in.text)[:_MOST_SINGLE_THINGS]:
            counts.append(1)
        return any(total in map(sum, combinations(counts, terms)) for terms in range(1, _MOST_TERMS + 1))

    def _compare_length_with_claim(self, claim: CountClaim) -> Finding | None:
        """A finding if the number of items is not the one that is claimed."""
        sentence, length = self._sentence.text, len(self._items)
        if not presents_things(sentence[: claim.start]) or claim.is_measure or claim.stated > _MOST_ENTRIES:
            return None
        # Items such as "Note: ..." need not have been counted.
        remarks = sum(bool(REMARK.match(item.text)) for item in self._items)
        is_short = length < claim.stated
        if length - remarks == claim.stated or (is_short and self._may_be_incomplete):
            return None
        # "Each side has three allies:" is followed by a line for each side, which names three.
        if all(_count_names(item) == claim.stated for item in self._items):
            return None
        is_direct = sentence.endswith(":") or _POINTS_TO_LIST.search(sentence)
        is_close = abs(claim.stated - length) <= LARGEST_MISCOUNT
        is_sure = is_direct and is_close and not (is_short and self._may_group_things(claim))
        return self._found(
            '"{claim}" are announced, but the list has {count}',
            self._locate(claim),
            claim=shorten(claim.text),
            stated=claim.stated,
            count=length,
            related=self._point_to_list(),
            severity=soften_unless(is_sure),
        )

    def _may_group_things(self, claim: CountClaim) -> bool:
        """Whether entries that each stand for several things may make up the count."""
        pairs = sum(bool(_NAMES_TWO_THINGS.match(item.text)) for item in self._items)
        return any(self._amounts) or claim.stated <= len(self._items) + pairs

    def _locate(self, claim: CountClaim) -> Source:
        offset = self._sentence.offset
        return locate_text(self._document, self._lead_in, offset + claim.start, offset + claim.end)

    def _point_to_list(self) -> list[tuple[Source, str]]:
        return [(self._document.source(self._items[0]), "the list starts here")]
