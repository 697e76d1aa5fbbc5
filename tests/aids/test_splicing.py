"""Writing a filter's long texts into it just before it runs."""

import pytest

from hexwright.export.module.translation.code import quote, quote_filter, splice_texts

LONG, OTHER = quote("01" * 100), quote("一丁")


def test_each_long_text_is_written_in_once():
    filter = quote_filter(f"f({LONG}, {quote('short')}, {OTHER}, {LONG})")
    spliced = quote_filter(f'f("@0@", {quote("short")}, "@1@", "@0@")')
    assert splice_texts(filter) == f'{spliced}.replace("@0@", {LONG}).replace("@1@", {OTHER})'


@pytest.mark.parametrize(
    "filter",
    [
        quote_filter(f"CountLocation({quote_filter(f'f({LONG})')})"),
        quote_filter("Given") + f'.replace("Given", CountLocation({quote_filter(f"f({LONG})")}))',
        quote_filter("Given") + f'.replace("Given", {LONG})',
        quote_filter(f"f({LONG}, {quote('@0@')})"),
        *(quote_filter(f"f({quote(sign * 200)})") for sign in '$"\\{\n'),
    ],
)
def test_odd_texts_and_those_of_other_code_stay_messages(filter):
    assert splice_texts(filter) == filter
