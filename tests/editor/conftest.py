import shutil

import pytest

from editing import EditorPage, serve
from support import DATA


@pytest.fixture
def sample(tmp_path):
    """A copy of the sample game: 0101 to 0604, with three units."""
    return shutil.copytree(DATA / "sample", tmp_path / "sample")


@pytest.fixture
def open_editor(browser_window):
    """Opens a folder in the editor. An error in a script, or a request to another address, fails the test."""
    servers, pages, complaints = [], [], []

    def note_message(message):
        # The browser logs each refusal that the page then explains.
        if message.type == "error" and "status of 4" not in message.text:
            complaints.append(message.text)

    def open_folder(folder):
        servers.append(server := serve(folder))
        pages.append(page := browser_window.new_page())
        page.on("console", note_message)
        page.on("pageerror", complaints.append)
        page.on("request", lambda r: r.url.startswith((server.address, "blob:")) or complaints.append(r.url))
        page.goto(server.address)
        editor = EditorPage(page)
        editor.settle()
        return editor

    yield open_folder
    for page in pages:
        page.close()
    for server in servers:
        server.stop()
    assert complaints == []
