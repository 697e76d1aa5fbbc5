import json

from hypothesis import given
from hypothesis import strategies as st

from hexwright.vassal.sequence import (
    decode,
    decode_chain,
    encode,
    encode_chain,
    encode_chain_in_two,
    escape,
    parse_integer,
)
from support import DATA

VECTORS = json.loads((DATA / "vassal" / "sequence.json").read_text("utf-8"))
AWKWARD = st.text("a'\\\t;", max_size=4)


def test_encodes_as_the_engine():
    for case in VECTORS["encode"] + [step for chain in VECTORS["nested"] for step in chain]:
        assert encode([token or "" for token in case["tokens"]], case["delim"]) == (case["encoded"] or "")
        if case["encoded"] is not None:
            assert decode(case["encoded"], case["delim"]) == case["decoded"]


def test_decodes_as_the_engine():
    for case in VECTORS["decode"]:
        if case["text"] is not None:
            assert decode(case["text"], case["delim"]) == case["tokens"]


@given(st.lists(AWKWARD, min_size=1, max_size=5))
def test_the_quick_chain_is_the_nested_one(links):
    text = links[-1]
    for link in reversed(links[:-1]):
        text = encode([link, text], "\t")
    assert encode_chain(links) == text
    if not any(link.endswith("\\") for link in links):
        assert decode_chain(text, len(links)) == links


@given(st.lists(st.text("aa'\\\t/", max_size=3), min_size=1, max_size=6), st.integers(0, 5))
def test_a_chain_in_two_parts_is_the_whole_one(links, shared):
    parts = encode_chain_in_two(tuple(links), shared % len(links), "/")
    assert "".join(parts) == escape(encode_chain(links), "/")


def test_integers_are_javas():
    texts = ["40", "-3", "+3", "40.0", "", " 4", "1_0", "9999999999"]
    assert [parse_integer(text, 7) for text in texts] == [40, -3, 3, 7, 7, 7, 7, 7]
