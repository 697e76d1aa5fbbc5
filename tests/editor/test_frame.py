"""The page's frame and its map, in a browser."""

import pytest

pytestmark = pytest.mark.browser


def test_a_click_finds_its_hex(open_editor, sample):
    editor = open_editor(sample)
    editor.click("0302")
    assert "0302" in editor.page.inner_text("#panel")
