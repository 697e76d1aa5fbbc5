"""Writing a filter's long texts into it just before it runs."""

from types import SimpleNamespace

import pytest
from lxml import etree

from hexwright.export.module.translation.code import publish_filter, quote, quote_filter, splice_texts

LONG, OTHER = quote("01" * 100), quote("一丁")


def test_each_long_text_is_written_in_once():
    filter = quote_filter(f"f({LONG}, {quote('short')}, {OTHER}, {LONG})")
    spliced = quote_filter(f'f("@0@", {quote("short")}, "@1@", "@0@")')
    assert splice_texts(filter) == f'{spliced}.replace("@0@", {LONG}).replace("@1@", {OTHER})'


def test_a_key_commands_filter_names_its_own_long_texts_between_dollars():
    builder = SimpleNamespace(root=etree.Element("module"))
    filter = publish_filter(builder, f"f({LONG}, {quote('$')}, g({quote_filter(f'f({LONG})')}))")
    names = {message.get("initialValue"): message.get("name") for message in builder.root[0]}
    inner = names[f'{{f(GetString("{names["01" * 100]}"))}}']
    assert filter == f'f("${names["01" * 100]}$", GetString("{names["$"]}"), g(GetString("{inner}")))'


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
